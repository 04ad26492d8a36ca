#include "sandbox/launcher/jail.h"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>

#include <filesystem>
#include <map>

#include "base/error.h"

namespace judge::launcher {
namespace {

namespace fs = std::filesystem;

/// The jail is mounted over a folder that every system has and no job needs.
constexpr const char* kMountPoint = "/sys";
constexpr int kScratchFiles = 16384;

enum class Sight { Hidden, Readable, Writable };

void make_read_only(const std::string& path) {
  // A remount must repeat the flags that the host has locked.
  struct statvfs status{};
  statvfs(path.c_str(), &status);
  const unsigned long kept = status.f_flag & (ST_NODEV | ST_NOEXEC);
  if (mount(nullptr, path.c_str(), nullptr, MS_BIND | MS_REMOUNT | MS_RDONLY | MS_NOSUID | kept,
            nullptr) != 0) {
    throw_errno("cannot make " + path + " read-only");
  }
}

}  // namespace

Jail::Jail() {
  root_ = kMountPoint;
  scratch_ = "/tmp/.scratch";
  // Programs may run as another user than the one who makes their folders.
  umask(0);
}

void Jail::arrange(const View& view) {
  scratch_folder_.reset();
  if (!skeletons_.empty()) umount2(kMountPoint, MNT_DETACH);
  skeletons_.clear();

  mount_skeleton("");
  mount_memory("/tmp", "mode=0777,size=" + std::to_string(view.scratch_bytes) +
                           ",nr_inodes=" + std::to_string(kScratchFiles));
  fs::create_directory(root_ + scratch_);
  bind("/proc", /*writable=*/false);
  for (const std::string& device : device_paths()) bind(device, /*writable=*/true);
  for (const auto& [name, target] : {std::pair{"fd", "/proc/self/fd"},
                                     {"stdin", "/proc/self/fd/0"},
                                     {"stdout", "/proc/self/fd/1"},
                                     {"stderr", "/proc/self/fd/2"}}) {
    fs::create_symlink(target, root_ + "/dev/" + name);
  }
  show(view);
  // Semaphores live in /dev/shm, unless the view has put something there.
  if (!fs::exists(root_ + "/dev/shm")) fs::create_symlink("/tmp", root_ + "/dev/shm");
  for (const std::string& skeleton : skeletons_) make_read_only(root_ + skeleton);

  scratch_folder_.reset(open((root_ + scratch_).c_str(), O_PATH | O_CLOEXEC));
  clean_state_ = scratch_state();
}

void Jail::show(const View& view) {
  // Sorted, a folder comes before whatever is below it.
  std::map<std::string, Sight> wanted;
  for (const std::string& path : view.hidden) wanted[path] = Sight::Hidden;
  for (const std::string& path : system_paths()) wanted[path] = Sight::Readable;
  for (const std::string& path : view.readable) wanted[path] = Sight::Readable;
  for (const std::string& path : view.writable) wanted[path] = Sight::Writable;

  for (const auto& [path, sight] : wanted) {
    Sight inherited = Sight::Hidden;
    for (const auto& [folder, folder_sight] : wanted) {
      if (is_below(path, folder)) inherited = folder_sight;
    }
    if (sight == inherited || ::access(path.c_str(), F_OK) != 0) continue;
    if (sight == Sight::Hidden) {
      mount_skeleton(path);
      continue;
    }
    // The folders that lead to a path below /tmp must not be part of the scratch space.
    const std::string top = path.substr(0, path.find('/', std::string_view("/tmp/").size()));
    if (is_below(path, "/tmp") && top != path && !fs::exists(root_ + top)) mount_skeleton(top);
    bind(path, sight == Sight::Writable);
  }
}

Access Jail::access(const View& view) const {
  Access access{{root_}, {root_ + "/tmp", root_ + "/dev"}};
  for (const std::string& path : view.writable) access.writable.push_back(root_ + path);
  return access;
}

bool Jail::empty_scratch() {
  if (scratch_state() == clean_state_) return true;
  if (!remove_scratch_files()) return false;
  const auto state = scratch_state();
  const bool same_files = state.first == clean_state_.first;
  clean_state_ = state;
  return same_files;
}

void Jail::mount_memory(const std::string& path, const std::string& options) {
  const std::string target = root_ + path;
  fs::create_directories(target);
  if (mount("tmpfs", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()) != 0) {
    throw_errno("cannot mount a folder at " + path);
  }
}

void Jail::mount_skeleton(const std::string& path) {
  mount_memory(path, "mode=0755,size=1m");
  skeletons_.push_back(path);
}

void Jail::bind(const std::string& path, bool writable) {
  const fs::path target = root_ + path;
  if (target.parent_path() == root_ && fs::is_symlink(path)) {
    fs::create_symlink(fs::read_symlink(path), target);  // /bin -> usr/bin
    return;
  }
  const bool is_folder = fs::is_directory(path);
  fs::create_directories(is_folder ? target : target.parent_path());
  if (!is_folder) mknod(target.c_str(), S_IFREG | 0644, 0);
  if (mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr) != 0) {
    throw_errno("cannot show " + path + " in the sandbox");
  }
  if (!writable) make_read_only(target);
}

std::pair<std::uint64_t, std::uint64_t> Jail::scratch_state() const {
  struct statfs system{};
  fstatfs(scratch_folder_.get(), &system);
  struct stat folder{};
  fstat(scratch_folder_.get(), &folder);
  return {system.f_ffree, folder.st_ctim.tv_nsec};
}

}  // namespace judge::launcher
