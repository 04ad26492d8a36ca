#include "search/sweep.h"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <unordered_set>

#include "base/hash.h"
#include "base/text.h"
#include "inputs/shrink/shrink.h"
#include "search/planner.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// How many more runs look for a smaller input, when the first cannot be shrunk.
constexpr std::size_t kRunsForSmaller = 300;
/// How many more runs, and what share of the budget, look for a small input after a large one broke
/// a limit. Being slow does not shrink far, and may hide a wrong answer that does.
constexpr std::size_t kRunsForSmall = 1200;
constexpr double kShareForSmall = 0.25;
/// After this many runs without one that the solution passed, more of them will not help.
constexpr std::size_t kHopelessRuns = 100;
/// After this many known inputs in a row, the problem has no others that the generator will find.
constexpr std::size_t kMostRepeatsInARow = 20'000;
constexpr std::size_t kMostRemembered = 1'000'000;
/// Fewer equal answers than this may be chance.
constexpr std::size_t kManyAnswers = 30;

class Sweep {
 public:
  Sweep(const SweepOptions& options, const Listener& listener)
      : options_(options),
        listener_(listener),
        budget_(options.budget_seconds.value_or(kDefaultBudgetSeconds)),
        steered_(options.source != nullptr && !options.runs),
        end_(options.runs.value_or(SIZE_MAX)) {
    if (options.budget_seconds || !options.runs) deadline_ = after(budget_);
    if (options.source == nullptr) return;
    planner_.emplace(*options.source,
                     InputPlanner::Options{options.seed, options.lanes.count,
                                           steered_ ? std::optional(budget_) : std::nullopt,
                                           options.compares, options.limit_ms});
  }

  Swept run() && {
    evaluate(
        options_.lanes, [&](std::size_t index) { return next(index); },
        [&](std::size_t index, Trial trial) { return take(index, std::move(trial)); },
        steered_ ? Order::SlowLast : Order::Strict);
    if (answers_ < kManyAnswers) swept_.only_answer.reset();
    return std::move(swept_);
  }

 private:
  struct Run {
    PlannedRun plan;
    bool planned = false;
    bool may_fail_alone = true;
    std::optional<std::uint64_t> digest;
  };

  std::int64_t seed_of(std::size_t index) const {
    return options_.seed + static_cast<std::int64_t>(index);
  }

  bool is_unanswered(const Trial& trial) const { return options_.has_reference && !trial.compared; }

  /// Once a finding is kept back, only a small input can be better, or one that has an answer.
  bool is_wanted(std::size_t index) const {
    return !swept_.finding || !planner_ || (steered_ && is_unanswered(swept_.finding->trial)) ||
           inputs::scale_of(seed_of(index)) <= (is_unanswered(swept_.finding->trial)
                                                    ? inputs::Scale::Medium
                                                    : inputs::Scale::Small);
  }

  Job next(std::size_t index) {
    if (index >= end_ || Clock::now() >= deadline_) return {};
    Run& run = runs_[index];
    std::optional<PlannedRun> plan;
    if (is_wanted(index))
      plan = planner_ ? planner_->plan(index) : PlannedRun{index, {seed_of(index)}};
    if (!plan) return [](Lane, const std::stop_token&) { return Trial(); };
    run = {std::move(*plan), true,
           !options_.has_reference || (!options_.needs_answer && !swept_.finding)};
    return [this, &run](Lane lane, const std::stop_token& stop) {
      const Clock::time_point start = Clock::now();
      Trial trial = make_run(lane, run, stop);
      run.plan.wall_seconds = seconds_since(start);
      return trial;
    };
  }

  /// On a lane, so it touches only `run` and what is guarded.
  Trial make_run(Lane lane, Run& run, const std::stop_token& stop) {
    PlannedRun& plan = run.plan;
    Trial made = make_input(lane, plan);
    if (made.outcome == Invalid) return made;
    if (steered_) {
      run.digest = hash(made.input).low;
      const std::scoped_lock lock(known_mutex_);
      if (known_.contains(*run.digest)) return {};
    }
    plan.values = inputs::count_values(made.input);
    plan.size = InputSize::of(made.input);
    plan.costly = plan.costs.is_costly(plan.size);
    const Manner manner{.compare = !plan.costs.is_beyond_reference(plan.size),
                        .alone = run.may_fail_alone && !plan.larger,
                        .oversized = plan.larger,
                        .sanitize = Manner::Sanitize::Uncompared,
                        .starts = options_.starts,
                        .reference_cpu_ms = plan.reference_cpu_ms,
                        .solution_cpu_ms = plan.larger ? plan.reference_cpu_ms : Manner::kNoLimit};
    if ((plan.costly && !plan.may_be_costly) || (!manner.compare && !manner.alone)) return {};
    return options_.test(lane, std::move(made.input), manner, stop);
  }

  Trial make_input(Lane lane, const PlannedRun& plan) const {
    if (options_.source == nullptr) return options_.generator(lane, plan.origin.start);
    const InputSource& source = *options_.source;
    std::optional<std::string> input = plan.parent
                                           ? source.edit(*plan.parent, plan.origin.edits.back())
                                           : source.make(plan.origin);
    if (input) return {.input = std::move(*input)};
    return {Invalid, {.message = "no input was found that meets " + source.description.name}};
  }

  bool take(std::size_t index, Trial trial) {
    const Run run = std::move(runs_.extract(index).mapped());
    if (index >= end_) return false;
    latest_ = std::max(latest_, index);
    if (!run.planned) return true;
    // Lanes that were ahead did not know of a finding, or of the same input just before.
    const bool is_worse = swept_.finding && trial.outcome == Failed && is_unanswered(trial);
    if (is_repeat(run, trial) || !is_wanted(index) || is_worse) trial = {};
    if (planner_) planner_->learn(run.plan, trial);
    swept_.coverage.exhausted = repeats_ >= kMostRepeatsInARow;
    if (trial.outcome == Skipped) return !swept_.coverage.exhausted;

    listener_(event::Progress{"searching", ++swept_.runs, 0, "run"});
    if (trial.outcome == Failed)
      return keep({index, run.plan.origin, std::move(trial)}, run.plan.values) &&
             Clock::now() < deadline_;
    if (run.plan.larger) {
      swept_.coverage.larger += trial.outcome == Passed ? 1 : 0;
      return true;
    }
    if (trial.outcome == Passed) {
      count(run, std::move(trial));
      return true;
    }
    Untried& untried = trial.outcome == Invalid ? swept_.invalid : swept_.unanswered;
    if (untried.count++ == 0)
      untried.first = fmt::format("Seed {}: {}", seed_of(index), trial.result.message);
    return swept_.runs < kHopelessRuns || swept_.coverage.inputs > 0;
  }

  bool is_repeat(const Run& run, const Trial& trial) {
    if (!run.digest) return false;
    const std::scoped_lock lock(known_mutex_);
    const bool known = known_.contains(*run.digest);
    if (trial.outcome != Skipped && known_.size() < kMostRemembered) known_.insert(*run.digest);
    repeats_ = known ? repeats_ + 1 : 0;
    return known;
  }

  /// Returns whether to look for a better one.
  bool keep(FoundInput found, std::size_t values) {
    const bool first = !swept_.finding;
    const std::size_t next = latest_ + 1;
    const bool unanswered = is_unanswered(found.trial);
    const bool slow =
        breaks_limit(found.trial.result.verdict) && values > inputs::kSmallEnoughValues;
    if (first || options_.can_shrink || values < finding_values_ ||
        is_unanswered(swept_.finding->trial)) {
      swept_.finding = std::move(found);
      finding_values_ = values;
    }
    if (!first) return !options_.can_shrink;
    if (!options_.can_shrink) {
      end_ = std::min(end_, next + kRunsForSmaller);
    } else if (slow && !unanswered && planner_) {
      end_ = std::min(end_, next + kRunsForSmall);
      if (steered_) deadline_ = std::min(deadline_, after(budget_ * kShareForSmall));
    } else {
      return unanswered;
    }
    return true;
  }

  void count(const Run& run, Trial trial) {
    SearchCoverage& coverage = swept_.coverage;
    ++coverage.inputs;
    coverage.full_size += run.plan.full && run.plan.origin.room == 0 ? 1 : 0;
    coverage.sanitized += trial.sanitized ? 1 : 0;
    coverage.most_values = std::max(coverage.most_values, run.plan.values);
    if (trial.compared) {
      ++coverage.compared;
      coverage.most_values_compared = std::max(coverage.most_values_compared, run.plan.values);
    }
    if (trial.expected) {
      if (answers_++ == 0) swept_.only_answer = trial.expected;
      if (swept_.only_answer != trial.expected) swept_.only_answer.reset();
    }
    const Measurement measured = *trial.result.measured;
    if (measured.memory_kib > coverage.memory_kib) {
      coverage.memory_kib = measured.memory_kib;
      swept_.most_memory = {run.plan.index, run.plan.origin, trial};
    }
    if (measured.cpu_ms >= coverage.cpu_ms) {
      coverage.cpu_ms = measured.cpu_ms;
      swept_.slowest = {run.plan.index, run.plan.origin, std::move(trial)};
    }
  }

  const SweepOptions& options_;
  const Listener& listener_;
  double budget_;
  bool steered_;  ///< Whether measured times may change which inputs are tried.
  std::size_t end_;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::optional<InputPlanner> planner_;
  std::map<std::size_t, Run> runs_;  ///< Asked for, and not yet taken.

  std::size_t latest_ = 0;  ///< The highest run that was taken.

  std::mutex known_mutex_;
  std::unordered_set<std::uint64_t> known_;
  std::size_t repeats_ = 0;

  Swept swept_;
  std::size_t finding_values_ = 0;
  std::size_t answers_ = 0;
};

}  // namespace

Swept sweep(const SweepOptions& options, const Listener& listener) {
  return Sweep(options, listener).run();
}

}  // namespace judge
