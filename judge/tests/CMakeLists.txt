file(GLOB sources CONFIGURE_DEPENDS *.cpp)
judge_tests(end_to_end LABEL end-to-end SOURCES ${sources})
target_precompile_headers(end_to_end PRIVATE scene.h)
add_dependencies(end_to_end judge)
