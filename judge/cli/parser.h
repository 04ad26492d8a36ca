#pragma once

#include <vector>

#include "cli/command.h"

namespace judge {

/// Runs the command that the arguments name, or answers --help and --version. Returns the exit
/// code, and throws UserError for a wrong call.
int parse_and_run(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace judge
