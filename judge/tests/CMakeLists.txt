file(GLOB sources CONFIGURE_DEPENDS *.cpp)
judge_tests(end_to_end LABEL end-to-end SOURCES ${sources})
add_dependencies(end_to_end judge)
