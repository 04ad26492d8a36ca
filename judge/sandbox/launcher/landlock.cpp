#include "sandbox/launcher/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

#include "base/error.h"

namespace judge::launcher {
namespace {

// What landlock(7) gained after the oldest headers that we build with.
constexpr std::uint64_t kRefer = 1 << 13;     // Version 2.
constexpr std::uint64_t kTruncate = 1 << 14;  // Version 3.
constexpr std::uint64_t kScopeSocketsAndSignals = 1 | 2;
struct RulesetAttributes {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scoped;
};

constexpr std::uint64_t kFirstVersionRights = kRefer - 1;
constexpr std::uint64_t kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kRightsOfAFile = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                         LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;

void allow(const Fd& rules, const std::string& path, std::uint64_t rights) {
  const Fd target(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (!target || fstat(target.get(), &status) != 0) return;
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & kRightsOfAFile,
                                        target.get()};
  if (syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    throw_errno("cannot allow access to " + path);
  }
}

}  // namespace

int landlock_version() {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(version, 0L));
}

Fd landlock_rules(int version, const Access& access) {
  const RulesetAttributes handled{
      .files = kFirstVersionRights | (version >= 2 ? kRefer : 0) | (version >= 3 ? kTruncate : 0),
      .network = 0,
      .scoped = version >= kLandlockWithSignals ? kScopeSocketsAndSignals : 0,
  };
  Fd rules(static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!rules) throw_errno("cannot make Landlock rules");
  for (const std::string& path : access.readable) allow(rules, path, kRead);
  for (const std::string& path : access.writable) allow(rules, path, handled.files);
  return rules;
}

}  // namespace judge::launcher
