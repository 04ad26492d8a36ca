#include "toolchain/cache_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "base/places.h"

namespace judge {
namespace {

/// Only these are ever removed, since JUDGE_CACHE_DIR may name a folder that holds other things.
constexpr std::array kParts{"builds", "headers", "inputs", "results", "tools"};
constexpr std::time_t kHour = 3600;

struct Entry {
  Path path;
  std::uint64_t bytes = 0;
  std::time_t used = 0;
};

std::uint64_t bytes_below(const Path& path) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(path, error))) {
    const std::uint64_t size = fs::file_size(path, error);
    return error ? 0 : size;
  }
  std::uint64_t bytes = 0;
  for (const auto& entry : fs::directory_iterator(path, error)) bytes += bytes_below(entry.path());
  return bytes;
}

std::time_t modified(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? status.st_mtime : 0;
}

std::vector<Entry> entries_of(const Path& folder) {
  std::vector<Entry> entries;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    entries.push_back({entry.path(), bytes_below(entry.path()), modified(entry.path())});
  }
  return entries;
}

/// Makes the folder, private to the user, in place of anything else of that name.
bool make_writable_folder(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode)) unlink(path.c_str());
  if (!S_ISDIR(status.st_mode)) mkdir(path.c_str(), 0700);
  return access(path.c_str(), W_OK | X_OK) == 0;
}

}  // namespace

CacheStore::CacheStore() {
  std::error_code error;
  fs::create_directories(cache_folder(), error);
  root_ = fs::canonical(cache_folder(), error);
  if (!error) lock_.reset(open((root_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  const auto is_usable = [&](const char* name) { return make_writable_folder(root_ / name); };
  if (lock_ && is_usable("tmp") && std::ranges::all_of(kParts, is_usable)) {
    TEMP_FAILURE_RETRY(flock(lock_.get(), LOCK_SH));
  } else {
    root_ = fs::canonical(temporary_.emplace().path());
    is_usable("tmp");
    for (const char* name : kParts) is_usable(name);
  }
}

Path CacheStore::part(const std::string& name) const { return root_ / name; }

void CacheStore::note_use(const std::string& entry) {
  if (modified(entry) < std::time(nullptr) - kHour) utimensat(AT_FDCWD, entry.c_str(), nullptr, 0);
}

std::vector<CacheStore::PartUsage> CacheStore::usage() const {
  std::vector<PartUsage> parts;
  for (const char* name : kParts) {
    PartUsage& part = parts.emplace_back(PartUsage{name});
    for (const Entry& entry : entries_of(root_ / name)) {
      ++part.entries;
      part.bytes += entry.bytes;
    }
  }
  return parts;
}

bool CacheStore::lock_alone() { return flock(lock_.get(), LOCK_EX | LOCK_NB) == 0; }

void CacheStore::trim(std::uint64_t limit) {
  if (!grown_ || is_temporary() || !lock_alone()) return;
  // What killed judges left behind. Anything newer may belong to a job in the background.
  for (const Entry& entry : entries_of(root_ / "tmp")) {
    if (entry.used < std::time(nullptr) - kHour) discard(entry.path);
  }
  std::vector<Entry> entries;
  std::uint64_t bytes = 0;
  for (const char* name : kParts) {
    for (Entry& entry : entries_of(root_ / name)) {
      bytes += entry.bytes;
      entries.push_back(std::move(entry));
    }
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (auto entry = entries.begin(); bytes > limit; ++entry) {
    discard(entry->path);
    bytes -= entry->bytes;
  }
}

bool CacheStore::clear() {
  if (!is_temporary() && !lock_alone()) return false;
  for (const char* name : kParts) discard(root_ / name);
  discard(root_ / "tmp");
  return true;
}

}  // namespace judge
