add_library(judge_testing STATIC main.cpp folder.cpp)
target_compile_options(judge_testing PRIVATE -O0)
target_compile_definitions(judge_testing PUBLIC JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           JUDGE_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(judge_testing PUBLIC judge_base Catch2::Catch2 rapidcheck)
add_dependencies(judge_testing judge_helpers)
