judge_layer(model PUBLIC judge_base)
