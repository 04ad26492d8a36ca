#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.h"

namespace judge {

namespace fs = std::filesystem;
using Path = fs::path;

// A file that cannot be read or written is a UserError that names it. Where the disk is full or
// failing, it is a failure of the judge instead.

Fd open_file(const std::string& path);
/// Creates or empties `path`. For files that nobody else can see yet; see AtomicFile otherwise.
Fd create_file(const std::string& path);
/// The file's bytes, refused when there are more than `limit`.
std::string read_file(const std::string& path, std::size_t limit);

/// Opens many files of one folder. Most of the cost of opening a small file is walking its path.
class OpenFolder {
 public:
  OpenFolder() = default;
  explicit OpenFolder(const std::string& path);

  /// As open_file(). `path` is whole, and may lie anywhere.
  Fd open(const std::string& path) const;

 private:
  std::string prefix_;
  Fd folder_;
};

enum class Overwrite { No, Yes };

/// A file that appears whole at commit() or not at all, even when the process is killed.
class AtomicFile {
 public:
  /// Makes the parent folders.
  explicit AtomicFile(Path target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  int fd() const { return file_.get(); }
  void commit(Overwrite overwrite);

 private:
  Path target_;
  Path temporary_;
  Fd file_;
};

void write_file(const Path& path, std::string_view content, Overwrite overwrite);

inline Path system_temporary_folder() { return fs::absolute(fs::temp_directory_path()); }

/// A new hidden folder below `parent`, removed with its content unless it was moved away.
class TemporaryFolder {
 public:
  /// A killed process leaves its folder behind. With `Yes`, a later one in the same `parent`
  /// removes it.
  enum class Swept { No, Yes };

  explicit TemporaryFolder(const Path& parent = system_temporary_folder(), Swept swept = Swept::No);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

  /// Removes the swept folders in `parent` whose processes have ended.
  static void sweep(const Path& parent);

 private:
  Path path_;
  Fd lock_;  ///< Tells sweep() that the folder is in use.
};

struct FolderEntry {
  std::string name;
  bool is_folder = false;  ///< Links are followed.
};

/// The entries that do not start with a dot, in no order; none when the folder does not exist.
std::vector<FolderEntry> list_folder(const std::string& folder);

/// Throws when the disk of `folder` is full, so that a program which failed there is not blamed.
void require_room(const Path& folder);

/// Links are followed. False for what cannot be looked at.
bool is_folder(const Path& path);
bool is_file(const Path& path);

/// Removes as much of a file or a folder as it can.
void discard(const Path& path);

/// Absolute and normal, without a final slash. Links are not followed.
Path absolute_path(const Path& path);
/// With links followed. Empty for a path that does not exist.
std::string real_path(const Path& path);
/// An absolute path as the user would type it in the current folder.
std::string from_here(const Path& path);

/// Whether `path` is `folder` or lies below it. Both are absolute and normal.
bool is_within(std::string_view path, std::string_view folder);

}  // namespace judge
