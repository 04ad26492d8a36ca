#pragma once

#include <string>
#include <string_view>

#include "base/files.h"

namespace judge::testing {

/// A temporary folder for one test.
class Folder {
 public:
  const Path& path() const { return folder_.path(); }
  Path operator/(const Path& name) const { return path() / name; }

  /// Writes `name`, making its parent folders, and returns its full path.
  Path write(const Path& name, std::string_view content) const;
  std::string read(const Path& name) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace judge::testing
