#include "sandbox/launcher/namespaces.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/fsuid.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <string>

#include "base/fd.h"

namespace judge::launcher {
namespace {

constexpr int kNotAllowed = 77;

/// A range that neither distributions nor systemd hand out.
constexpr uid_t kFirstSpareUser = 60578;
constexpr uid_t kSpareUsers = 600;

bool write_setting(const char* path, const std::string& value) {
  const Fd file(open(path, O_WRONLY | O_CLOEXEC));
  return write(file.get(), value.data(), value.size()) > 0;
}

bool map_identity(uid_t user, gid_t group) {
  const auto to_itself = [](unsigned id) {
    return std::to_string(id) + " " + std::to_string(id) + " 1";
  };
  return write_setting("/proc/self/setgroups", "deny") &&
         write_setting("/proc/self/uid_map", to_itself(user)) &&
         write_setting("/proc/self/gid_map", to_itself(group));
}

/// Ubuntu 24.04 and Docker let the namespaces be made, and refuse only these.
bool can_mount() {
  return mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
         mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0 &&
         access("/sys", F_OK) == 0;
}

bool enter(int extra_flags) {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  const int flags = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | extra_flags;
  const long pid = syscall(SYS_clone, flags | SIGCHLD, nullptr, nullptr, nullptr, nullptr);
  if (pid < 0) return false;
  if (pid == 0) {
    if ((extra_flags != 0 && !map_identity(user, group)) || !can_mount()) _exit(kNotAllowed);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return true;
  }
  int status = 0;
  waitpid(static_cast<pid_t>(pid), &status, 0);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kNotAllowed) return false;
  _exit(0);
}

}  // namespace

bool enter_namespaces() {
  // Root keeps its own user namespace, in which it can run programs as somebody else.
  return (geteuid() == 0 && enter(0)) || enter(CLONE_NEWUSER);
}

std::optional<uid_t> spare_user(pid_t outer_pid) {
  if (geteuid() != 0) return std::nullopt;
  const uid_t user = kFirstSpareUser + outer_pid % kSpareUsers;
  setfsuid(user);
  const bool changed = static_cast<uid_t>(setfsuid(0)) == user;
  return changed ? std::optional(user) : std::nullopt;
}

bool counts_tasks_apart(std::optional<uid_t> user) {
  if (user) return true;
  utsname system{};
  uname(&system);
  return geteuid() != 0 && strverscmp(system.release, "5.14") >= 0;
}

}  // namespace judge::launcher
