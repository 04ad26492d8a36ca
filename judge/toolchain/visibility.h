#pragma once
// Which of the user's files a build and its program may see, whatever a source, a flag or a search
// path names.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "model/problem.h"
#include "toolchain/language.h"

namespace judge {

/// Tells whether a file, by its real path, is another submission.
using IsOffLimits = std::function<bool(const std::string&)>;

class Visibility {
 public:
  /// `hidden` is as in View. `problem` may be null.
  Visibility(const Path& source_folder, const Language& language, const Problem* problem,
             const IsOffLimits& is_off_limits, const std::vector<std::string>& hidden);

  /// For a file that a source names: why it must not have it, or nothing when it may.
  std::optional<std::string> objection_to(const Path& file) const;
  /// Whether a search path holds nothing to hide, so that it can be shown as it is.
  bool may_show_whole(const Path& folder) const;
  /// What the language's `paths` match, without those that would show the problem's cases.
  const std::vector<std::string>& configured() const { return configured_; }

 private:
  /// Whether a case is at or below this real path.
  bool holds_case(const std::string& path) const;
  bool is_shared_module(const Path& file) const;
  bool is_in_hidden_folder(const std::string& path) const;

  std::string source_folder_;
  const Language& language_;
  const Problem* problem_;
  const IsOffLimits& is_off_limits_;
  const std::vector<std::string>& hidden_;
  std::vector<std::string> configured_;
  /// The real paths of the cases' files. Most builds never need them.
  mutable std::optional<std::vector<std::string>> case_files_;
};

}  // namespace judge
