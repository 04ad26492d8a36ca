#pragma once
// Shrinks a failed trial on all lanes.

#include "inputs/shrink/shrink.h"
#include "search/evaluator.h"

namespace judge {

struct Reduced {
  Trial best;
  std::size_t tries = 0;
  bool out_of_budget = false;
};

/// Whether the verdict is the same, and for a crash the signal or the exit code too.
bool fails_alike(const CaseResult& a, const CaseResult& b);

/// The smallest input found that meets `objective`, and fails like `failed`, whose input is valid.
/// At the deadline, trials that are running are asked to stop.
Reduced reduce(const inputs::Description& description, const Objective& objective, Trial failed,
               const Lanes& lanes, const inputs::ShrinkBudget& budget, const Listener& listener);

}  // namespace judge
