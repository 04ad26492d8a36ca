#pragma once
// Which input each run of a search gets, and how much of the time the costly ones may take.

#include <deque>

#include "search/costs.h"
#include "search/rare_answers.h"
#include "search/trial.h"

namespace judge {

/// One run: what was planned for it, and what the planner learns from it.
struct PlannedRun {
  std::size_t index = 0;
  Origin origin;
  std::shared_ptr<const std::string> parent;  ///< The input before the last edit, if it is at hand.
  bool full = false;                          ///< Whether it has the full size.
  bool larger = false;                        ///< Whether it is from the larger description.
  bool may_be_costly = true;                  ///< Otherwise a costly input is skipped.
  double reference_cpu_ms = Manner::kNoLimit;
  Costs costs;  ///< As they were known.

  // Filled in by whoever makes the run.
  std::size_t values = 0;
  InputSize size;
  bool costly = false;
  double wall_seconds = 0;
};

class InputPlanner {
 public:
  struct Options {
    std::int64_t seed = 1;
    std::size_t lanes = 1;
    /// With this, measured times steer the search. Without it, every run is made, and the plans
    /// are the same for any number of lanes.
    std::optional<double> budget_seconds;
    bool compares = true;  ///< Whether wrong answers can be found at all.
    double limit_ms = 0;   ///< The solution's.
  };
  InputPlanner(const InputSource& source, Options options);

  /// For the runs 0, 1, 2, … in order. Nothing for one that is left out.
  std::optional<PlannedRun> plan(std::size_t index);
  /// For every planned run, in order, at the latest when settled_before() says.
  void learn(const PlannedRun& run, const Trial& trial);

 private:
  struct Lesson {
    std::size_t index = 0;
    InputSize size;
    double cpu_ms = 0;
    Costs::Reference reference = Costs::Reference::NotRun;
    std::optional<std::uint64_t> answer;
    KeptInput input;
  };

  bool awaits_first_full() const;
  bool is_slow_on_everything() const;
  bool has_time_for(double spent_seconds, double share) const;
  std::size_t affordable_values() const;
  bool wants_full(std::int64_t seed) const;
  void plan_full(PlannedRun& run);

  const InputSource& source_;
  Options options_;
  std::size_t shapes_;
  std::deque<Lesson> lessons_;  ///< Not yet settled.
  Costs costs_;
  RareAnswers rare_;

  std::size_t fulls_planned_ = 0;
  std::size_t larger_shapes_planned_ = 0;
  std::size_t cut_shapes_planned_ = 0;
  std::size_t fulls_running_ = 0;
  KeptInput slowest_;
  double slowest_ms_ = 0;

  std::size_t answers_ = 0;
  std::size_t most_answered_ = 0;  ///< Values in one input.
  /// The fewest values in a large input that the reference could not do, or only slowly.
  std::optional<std::size_t> too_many_;

  double all_seconds_ = 0;
  double full_seconds_ = 0;
  double costly_seconds_ = 0;
  std::size_t skipped_in_a_row_ = 0;
};

}  // namespace judge
