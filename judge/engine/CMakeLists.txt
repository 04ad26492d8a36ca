judge_layer(engine PUBLIC judge_compare judge_inputs judge_problem judge_toolchain
            PRIVATE PkgConfig::sqlite)
