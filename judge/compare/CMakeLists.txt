judge_layer(compare FAST PUBLIC judge_model)
