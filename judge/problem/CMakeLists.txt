judge_layer(problem PUBLIC judge_base judge_model PRIVATE PkgConfig::yaml pugixml::pugixml)
judge_embed(judge_problem template.cpp.txt)

# Separate programs, so that their libraries are not loaded at every start of the judge.
judge_helper(judge-unpack unpack/main.cpp)
target_link_libraries(judge-unpack PRIVATE judge_base PkgConfig::archive ZLIB::ZLIB)
judge_helper(judge-listen listen/main.cpp)
target_link_libraries(judge-listen PRIVATE judge_problem httplib::httplib)
