#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.h"
#include "model/results.h"

namespace judge {

/// One submission that differs from the baseline.
struct Change {
  std::string problem;
  std::string source;
  std::optional<Verdict> before;  ///< Nothing when it is new.
  std::optional<Verdict> now;     ///< Nothing when it is gone.
  bool ok = true;                 ///< Whether it is as expected now.
  /// The case that newly fails or is slower; empty when it is about the whole submission.
  std::string case_name;
  /// CPU time, for one that is slower.
  double before_ms = 0;
  double now_ms = 0;
};

/// "AC → WA at secret/2", "12 ms → 140 ms at secret/big".
std::string describe(const Change& change);

struct Changes {
  /// It was as expected and is not; or it failed already, and now fails a case that it passed.
  std::vector<Change> newly_failing;
  std::vector<Change> newly_passing;
  std::vector<Change> added;
  std::vector<Change> gone;
  std::vector<Change> slower;

  /// Each list behind its name, "newly failing" first.
  std::vector<std::pair<std::string_view, const std::vector<Change>*>> by_kind() const;
  bool empty() const;
  /// Whether one is newly failing, or new and failing.
  bool has_new_failure() const;
};

/// What a run was asked to judge. What it was not asked for is not gone.
enum class Coverage {
  Everything,  ///< The whole workspace, or whatever the baseline's run was given.
  Problems,    ///< Every solution of some problems.
  Files,       ///< Some files or some cases. A shard is always this.
};

/// Reads a report, and refuses that of a shard: beside it, the other shards' work would be "new".
Report read_baseline(const Path& file);

Changes compare_reports(const Report& before, const Report& now,
                        Coverage coverage = Coverage::Everything);

}  // namespace judge
