judge_layer(toolchain PUBLIC judge_sandbox)
judge_embed(judge_toolchain languages.json)
judge_embed(judge_toolchain python_check.py)
foreach(syntax cpp java python javascript)
  judge_embed(judge_toolchain drivers/${syntax}.txt)
endforeach()

judge_helper(judge-precompile precompile/main.cpp)
target_link_libraries(judge-precompile PRIVATE judge_sandbox)
