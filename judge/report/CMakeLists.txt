judge_layer(report PUBLIC judge_model PRIVATE pugixml::pugixml)
foreach(file page.html problem.html style.css script.js)
  judge_embed(judge_report page/${file})
endforeach()
