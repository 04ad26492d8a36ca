# How a folder of judge/ becomes a library, its tests and its helper programs.

add_library(judge_warnings INTERFACE)
target_include_directories(judge_warnings INTERFACE ${PROJECT_SOURCE_DIR}/judge)
target_compile_options(judge_warnings INTERFACE -Wall -Wextra -Wshadow
                       -Wno-missing-field-initializers $<$<BOOL:${JUDGE_WERROR}>:-Werror>)

add_library(judge_options INTERFACE)
target_link_libraries(judge_options INTERFACE judge_warnings)
target_link_options(judge_options INTERFACE LINKER:--as-needed)
if(JUDGE_SANITIZE)
  target_compile_options(judge_options INTERFACE -fsanitize=${JUDGE_SANITIZE}
                         -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(judge_options INTERFACE -fsanitize=${JUDGE_SANITIZE})
endif()

# judge_tests(NAME LABEL label SOURCES ... LINKS ...): a Catch2 program, registered with CTest.
function(judge_tests name)
  cmake_parse_arguments(arg "" "LABEL" "SOURCES;LINKS" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE judge_testing ${arg_LINKS})
  # Tests spend their time compiling, not running.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  catch_discover_tests(${name} TEST_PREFIX "${name}: " PROPERTIES LABELS ${arg_LABEL} TIMEOUT 600)
endfunction()

# judge_layer(NAME [FAST] PUBLIC ... PRIVATE ...): the x.cpp files in and below this folder as
# judge_NAME, and the x_test.cpp files as NAME_test. A subfolder with a main.cpp or a CMakeLists.txt
# of its own, a main.cpp and an x_fuzz.cpp are left to the caller. FAST is for a layer that loops
# over every case, or every byte of a file.
function(judge_layer name)
  cmake_parse_arguments(arg "FAST" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  file(GLOB_RECURSE marks RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} main.cpp CMakeLists.txt)
  list(FILTER marks INCLUDE REGEX /)
  list(TRANSFORM marks REPLACE "[^/]+$" "")
  foreach(folder IN LISTS marks)
    list(FILTER sources EXCLUDE REGEX "^${folder}")
  endforeach()
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|_fuzz|^main)\\.cpp$")
  add_library(judge_${name} STATIC ${sources})
  target_link_libraries(judge_${name} PUBLIC judge_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_FAST)
    target_compile_options(judge_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()
  if(JUDGE_TESTS AND tests)
    judge_tests(${name}_test LABEL unit SOURCES ${tests} LINKS judge_${name} ${arg_PRIVATE})
    add_dependencies(unit_tests ${name}_test)
  endif()
endfunction()
add_custom_target(unit_tests)

# judge_helper(NAME SOURCES...): a program under libexec/judge/ that only the judge starts.
function(judge_helper name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
  add_dependencies(judge_helpers ${name})
  install(TARGETS ${name} DESTINATION libexec/judge)
endfunction()
add_custom_target(judge_helpers)

# judge_embed(TARGET FILE): `#include "FILE.inc"` in TARGET gives FILE's text as a string literal.
function(judge_embed target file)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
