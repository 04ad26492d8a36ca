judge_layer(compare PUBLIC judge_model)
