cmake_minimum_required(VERSION 3.22)
project(judge VERSION 1.0.0 DESCRIPTION "A local judge for competitive programming" LANGUAGES CXX)

option(JUDGE_TESTS "Build the tests" ON)
option(JUDGE_WERROR "Treat warnings as errors" OFF)
set(JUDGE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

# Each target is compiled as one file, which is several times quicker than reading the standard
# headers again for every source.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Most layers wait for the system, and compile in half the time so. See FAST in judge_layer.
string(REPLACE "-O3" "-Og" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Packaging.cmake)

# The build folder has the layout of an installed tree, so the program finds its parts one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/judge)
foreach(folder testcases solutions)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/judge/${folder}
       SYMBOLIC)
endforeach()

add_subdirectory(judge)
