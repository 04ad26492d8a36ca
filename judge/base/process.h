#pragma once
// Starts trusted programs: the judge's own helpers and tools such as sbatch. Users' programs go
// through sandbox/ instead.

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace judge {

struct ProcessOptions {
  /// argv, whose first word is the program's path.
  std::vector<std::string> command;
  /// Becomes the child's descriptors 0, 1, 2, …; -1 is /dev/null. All others are closed.
  std::vector<int> descriptors = {0, 1, 2};
  /// Set on top of this process's environment.
  std::map<std::string, std::string> environment;
  std::string directory;
  /// Puts the child out of reach of the terminal's signals.
  bool new_session = false;
};

/// The caller must wait for the child. Throws std::system_error when it cannot be started.
pid_t start_process(const ProcessOptions& options);
/// The exit code, or 128 plus the signal.
int wait_for_process(pid_t pid);

struct ProcessOutput {
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// Runs to the end on `input`, and keeps what it printed. `options.descriptors` is not used.
ProcessOutput run_process(ProcessOptions options, const std::string& input = {});

/// The absolute path of the program that a shell would run for `name`.
std::optional<std::string> find_program(const std::string& name);

}  // namespace judge
