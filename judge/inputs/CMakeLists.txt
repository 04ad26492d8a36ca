judge_layer(inputs PUBLIC judge_base)

option(JUDGE_FUZZ "Build description_fuzz, a libFuzzer target (needs Clang)" OFF)
if(JUDGE_FUZZ)
  target_compile_options(judge_inputs PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(description_fuzz fuzz/description_fuzz.cpp)
  target_link_libraries(description_fuzz PRIVATE judge_inputs)
  target_link_options(description_fuzz PRIVATE -fsanitize=fuzzer)
endif()
