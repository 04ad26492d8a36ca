#pragma once

#include <sys/types.h>

#include <optional>

namespace judge::launcher {

/// Continues as process 1 of new mount, PID, network and IPC namespaces, while the original process
/// only waits for it. Returns false, in the original process, where they are not allowed.
bool enter_namespaces();

/// A user for programs to run as, when this process is root and can change its user. It
/// follows from the pid outside the namespaces, so launchers do not share RLIMIT_NPROC's count.
std::optional<uid_t> spare_user(pid_t outer_pid);

/// Whether RLIMIT_NPROC counts only the tasks inside these namespaces.
bool counts_tasks_apart(std::optional<uid_t> user);

}  // namespace judge::launcher
