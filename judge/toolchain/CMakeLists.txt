judge_layer(toolchain PUBLIC judge_model)
foreach(syntax cpp java python javascript)
  judge_embed(judge_toolchain drivers/${syntax}.txt)
endforeach()
