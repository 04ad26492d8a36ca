judge_layer(report PUBLIC judge_model PRIVATE pugixml::pugixml)
