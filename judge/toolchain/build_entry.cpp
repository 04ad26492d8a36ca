#include "toolchain/build_entry.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <memory>

#include "base/error.h"

namespace judge {
namespace {

constexpr std::size_t kSealDigits = 32;

/// A sum over the names, sizes and times of everything below `folder`. Checking it takes no read.
std::uint64_t listing_sum(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  std::uint64_t sum = 0;
  while (const dirent* entry = stream ? readdir(stream.get()) : nullptr) {
    const std::string name = entry->d_name;
    struct stat status{};
    if (name == "." || name == "..") continue;
    fstatat(dirfd(stream.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
    Fingerprint file;
    file.add(name).add(status.st_mode);
    if (S_ISDIR(status.st_mode)) {
      file.add(listing_sum(folder + "/" + name));
    } else {
      file.add(status.st_size).add(status.st_mtim.tv_sec).add(status.st_mtim.tv_nsec);
    }
    sum += file.digest().low;
  }
  return sum;
}

/// `record` is "+" or "-" for the outcome, and then the log.
std::string seal_of(const std::string& entry, std::string_view record) {
  return Fingerprint().add(record).add(listing_sum(files_of(entry))).digest().hex();
}

void set_permissions(const Path& folder, fs::perms permissions) {
  fs::permissions(folder, permissions);
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink()) fs::permissions(entry.path(), permissions);
  }
}

}  // namespace

std::optional<BuildOutcome> read_entry(const std::string& entry) {
  const Fd file(open((entry + "/record").c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return std::nullopt;
  const std::string text = read_head(file.get(), kMiB);
  if (text.size() <= kSealDigits) return std::nullopt;
  const std::string_view record = std::string_view(text).substr(kSealDigits);
  if (!text.starts_with(seal_of(entry, record))) return std::nullopt;
  return BuildOutcome{record[0] == '+', std::string(record.substr(1))};
}

void stage_entry(const Path& draft, const Sources& sources) {
  const Path files = files_of(draft);
  for (const auto& [name, text] : sources.files) {
    fs::create_directories((files / name).parent_path());
    write_all(create_file(files / name).get(), text);
  }
  set_permissions(files, fs::perms::all);
}

void publish_entry(const Path& draft, const BuildOutcome& outcome, const Path& entry) {
  set_permissions(files_of(draft), static_cast<fs::perms>(0755));
  const std::string record = (outcome.succeeded ? "+" : "-") + outcome.log;
  write_all(create_file(draft / "record").get(), seal_of(draft, record) + record);
  if (rename(draft.c_str(), entry.c_str()) == 0 || read_entry(entry)) return;
  // A damaged entry is in the way.
  std::error_code ignored;
  fs::remove_all(entry, ignored);
  if (rename(draft.c_str(), entry.c_str()) != 0 && !read_entry(entry)) {
    throw_errno("cannot store a build in " + entry.string());
  }
}

}  // namespace judge
