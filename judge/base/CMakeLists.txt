judge_layer(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
            PRIVATE Boost::filesystem PkgConfig::xxhash)
set_source_files_properties(places.cpp PROPERTIES
                            COMPILE_DEFINITIONS JUDGE_VERSION="${PROJECT_VERSION}")
