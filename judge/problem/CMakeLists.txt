judge_layer(problem PUBLIC judge_base judge_model PRIVATE PkgConfig::yaml)
