judge_layer(cli PUBLIC judge_engine judge_report PRIVATE CLI11::CLI11)
foreach(file manual.1 shells/judge.bash shells/judge.zsh shells/judge.fish)
  judge_embed(judge_cli ${file})
endforeach()

add_executable(judge main.cpp)
target_link_libraries(judge PRIVATE judge_cli)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(judge judge_helpers)
