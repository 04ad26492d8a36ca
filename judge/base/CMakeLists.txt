judge_layer(base FAST PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
            PRIVATE Boost::filesystem Iconv::Iconv PkgConfig::xxhash)
target_compile_definitions(judge_base PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")
add_subdirectory(toml)
