judge_layer(sandbox PUBLIC judge_model)

# A program's peak memory starts at that of the process which forks it, so the launcher is kept
# small: it takes none of our libraries or sanitizers, and is static where the system allows.
file(GLOB launcher_sources CONFIGURE_DEPENDS launcher/*.cpp)
judge_helper(judge-launcher ${launcher_sources} wire.cpp)
target_link_libraries(judge-launcher PRIVATE judge_warnings fmt::fmt-header-only)
target_include_directories(judge-launcher PRIVATE ${seccomp_INCLUDE_DIRS})
target_compile_options(judge-launcher PRIVATE -O2)

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_INCLUDES ${seccomp_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES -static ${seccomp_STATIC_LDFLAGS})
check_cxx_source_compiles("#include <seccomp.h>\nint main() { return !seccomp_init(0); }"
                          JUDGE_STATIC_LAUNCHER)
if(JUDGE_STATIC_LAUNCHER)
  target_link_libraries(judge-launcher PRIVATE ${CMAKE_REQUIRED_LIBRARIES})
else()
  target_link_libraries(judge-launcher PRIVATE PkgConfig::seccomp)
endif()
