#pragma once

#include <cstdint>
#include <vector>

#include "cli/command.h"
#include "model/results.h"
#include "report/screen.h"

namespace judge {

struct SlurmRun {
  int shards = 1;
  std::int64_t cores_per_shard = 1;
  /// The options of `regress` that every shard is given, with the values that they have now.
  std::vector<Option> options;
};

/// Submits the shards as a job array and the merge as a job that depends on it, waits, and returns
/// the merged report. The nodes must see the current folder, where the jobs exchange their files,
/// and this program. The jobs are cancelled on Ctrl-C. A refusal by Slurm is a UserError.
Report regress_on_slurm(const SlurmRun& run, Screen& screen);

}  // namespace judge
