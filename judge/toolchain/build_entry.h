#pragma once
// One build in the cache: a folder of sources and outputs, with the compiler's log and a seal.

#include <optional>
#include <string>

#include "base/files.h"
#include "toolchain/sources.h"

namespace judge {

struct BuildOutcome {
  bool succeeded = false;
  std::string log;
};

/// Where the sources and outputs lie in an entry.
inline std::string files_of(const std::string& entry) { return entry + "/files"; }

/// Nothing when the entry is missing, or has changed since it was sealed.
std::optional<BuildOutcome> read_entry(const std::string& entry);

/// Writes the sources into a new entry, where a compiler under any user can add to them.
void stage_entry(const Path& draft, const Sources& sources);

/// Seals `draft`, and moves it to `entry` unless another judge has been quicker.
void publish_entry(const Path& draft, const BuildOutcome& outcome, const Path& entry);

}  // namespace judge
