#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <vector>

namespace judge::launcher {

/// Filters this process's system calls. Programs inherit the filter, so it costs them nothing to
/// set up. Returns false where the kernel has no seccomp.
bool install_syscall_filter();

/// Lets a program signal only itself, where neither a PID namespace nor Landlock sees to that.
class SignalFilter {
 public:
  SignalFilter();
  /// For the child between vfork and exec: it does not allocate.
  bool install(pid_t self);

 private:
  std::vector<sock_filter> program_;
  std::vector<std::size_t> pid_operands_;
};

}  // namespace judge::launcher
