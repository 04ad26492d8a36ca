judge_layer(judging FAST PUBLIC judge_run judge_formats PRIVATE PkgConfig::sqlite)
