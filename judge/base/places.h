#pragma once
// Where the judge's own files are. The installed tree may be moved, so its parts are found from
// the running program.

#include <string_view>

#include "base/files.h"

namespace judge {

std::string_view version();

/// PREFIX/bin/judge.
Path judge_program();
/// PREFIX/libexec/judge/NAME.
Path helper_program(std::string_view name);
/// PREFIX/share/judge: a workspace that holds the problems which ship with the program.
Path shipped_workspace();

/// HOME, with links followed.
std::string real_home();
/// XDG_CONFIG_HOME/judge.
Path config_folder();
/// JUDGE_CACHE_DIR, or XDG_CACHE_HOME/judge. It may not exist, or not be writable.
Path cache_folder();

/// An environment variable's value; empty when it is not set.
std::string environment_variable(const char* name);

}  // namespace judge
