#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/contestant.h"

namespace judge {

/// One program to be judged on some cases of one problem.
struct Submission {
  std::shared_ptr<const Problem> problem;
  Program program;
  Expectation expectation;
  /// Indices into the problem's cases, in the order in which they are run.
  std::vector<std::size_t> cases;

  // As in SubmissionResult.
  std::string source;
  std::string author;
  std::size_t index = 0;
  std::size_t part = 0;
};

/// 0, 1, 2, … for all of the problem's cases.
std::vector<std::size_t> all_cases_of(const Problem& problem);

struct JudgingOptions {
  LimitOverrides limits;
  std::vector<std::string> flags;  ///< For the submissions' compilers.
  bool use_cache = false;          ///< Whether stored results stand in for runs.
  bool store_results = false;
  bool fail_fast = false;  ///< Each submission ends at its first failure.
  bool diagnose = true;    ///< An unexpected crash is traced with a debug build.
  bool debug = false;      ///< Every case is.
  /// For a shard, the submissions of all shards: none may use another's file.
  const std::vector<Submission>* whole_run = nullptr;
};

}  // namespace judge
