judge_layer(model FAST PUBLIC judge_base)
