#pragma once

#include <memory>

#include "base/files.h"

namespace judge {

/// An archive's content, on disk for as long as `storage` lives.
struct Unpacked {
  std::shared_ptr<const TemporaryFolder> storage;
  Path folder;  ///< Named after the archive, with all of its content.
};

/// Refuses a damaged archive, one that reaches outside itself and one that is too large.
Unpacked unpack(const Path& archive);

/// Makes the zip `archive`, an absolute path, of the files in `folder`.
void pack(const Path& folder, const Path& archive);

}  // namespace judge
