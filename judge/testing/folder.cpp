#include "testing/folder.h"

namespace judge::testing {

Path Folder::write(const Path& name, std::string_view content) const {
  Path file = path() / name;
  fs::create_directories(file.parent_path());
  write_all(create_file(file).get(), content);
  return file;
}

std::string Folder::read(const Path& name) const { return read_file(path() / name, 1024 * kMiB); }

}  // namespace judge::testing
