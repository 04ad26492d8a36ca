#include "search/planner.h"

#include <cmath>

#include "search/evaluator.h"

namespace judge {
namespace {

using inputs::Scale;

// Shares of the time. Most mistakes show on small inputs, and those are a thousand times cheaper.
constexpr double kFullShare = 0.3;
constexpr double kFullShareWithoutAnswers = 0.75;
/// Half of the mistakes that the first seeds miss need a large input, and most of those one shape.
constexpr double kFullShareForLateShapes = 0.7;
constexpr double kCostlyShare = 0.25;
/// The full size waits this long for the first seeds, since one run of it can cost as much as all
/// of them.
constexpr double kHeadStartShare = 0.1;
/// On top of each share, so that the runs of a quick program are never left out.
constexpr double kSpareSeconds = 0.3;
/// After this many skipped runs, there is nothing cheap left to save the time for.
constexpr std::size_t kMostSkippedInARow = 40;

/// The reference is stopped after this share of the budget, or twice that at the full size…
constexpr double kReferenceShare = 0.08;
/// …unless it is slow even on the quickest input, as when it first fills a table.
constexpr double kReferenceFactor = 4;

/// When the quickest run takes this share of the budget, there is time for few, and each must
/// count.
constexpr double kSlowStartShare = 0.015;
/// The least input and the bounds.
constexpr std::int64_t kSeedsAlwaysRun = 3;

/// A run that takes this share of the budget is too slow for trying every shape.
constexpr double kUnaffordableShare = 0.08;
/// An input with fewer values is slow for another reason than its length.
constexpr std::size_t kManyValues = 300;

/// Below this share of the limit, the slowest input is mostly noise and not worth climbing from.
constexpr double kPromisingShare = 0.05;
/// A mutation must be this much slower to replace the slowest input, for the same reason.
constexpr double kLeastGain = 1.05;

}  // namespace

InputPlanner::InputPlanner(const InputSource& source, Options options)
    : source_(source), options_(options), shapes_(inputs::count_full_shapes(source.description)) {}

std::optional<PlannedRun> InputPlanner::plan(std::size_t index) {
  const bool timed = options_.budget_seconds.has_value();
  for (; !lessons_.empty() && lessons_.front().index < settled_before(index);
       lessons_.pop_front()) {
    Lesson& lesson = lessons_.front();
    if (!timed) costs_.note(lesson.size, lesson.cpu_ms, lesson.reference);
    if (lesson.answer) rare_.note(*lesson.answer, std::move(lesson.input));
  }

  const std::int64_t seed = options_.seed + static_cast<std::int64_t>(index);
  PlannedRun run{.index = index, .origin = {seed}, .costs = costs_};
  if (wants_full(seed)) {
    plan_full(run);
  } else if (inputs::scale_of(seed) >= (awaits_first_full() ? Scale::Large : Scale::Full) ||
             (inputs::scale_of(seed) == Scale::Tiny && seed > kSeedsAlwaysRun &&
              is_slow_on_everything())) {
    return std::nullopt;
  } else if (InputSource::is_for_mutation(seed) && seed % 9 != 0) {
    if (const KeptInput* kept = rare_.pick(seed)) {
      run.origin = kept->origin;
      run.origin.edits.push_back(seed);
      run.parent = kept->text;
    }
  }
  run.larger = source_.is_larger(run.origin);
  if (timed) {
    run.may_be_costly = run.full || has_time_for(costly_seconds_, kCostlyShare);
    run.reference_cpu_ms =
        std::max(1000 * *options_.budget_seconds * kReferenceShare * (run.full ? 2 : 1),
                 kReferenceFactor * costs_.least_ms());
  }
  return run;
}

/// Until it is known what size costs, large inputs could take every lane for most of the budget.
bool InputPlanner::awaits_first_full() const {
  return options_.budget_seconds && fulls_running_ > 0 && full_seconds_ == 0;
}

/// A tiny input then costs as much as a larger one, and shows less. The first run on each lane
/// tells nothing, since a warm runtime still loads its libraries in it.
bool InputPlanner::is_slow_on_everything() const {
  return options_.budget_seconds && answers_ > options_.lanes &&
         costs_.least_ms() > 1000 * kSlowStartShare * *options_.budget_seconds;
}

bool InputPlanner::has_time_for(double spent_seconds, double share) const {
  return spent_seconds <= share * all_seconds_ + kSpareSeconds ||
         skipped_in_a_row_ > kMostSkippedInARow;
}

/// The size at which the shapes are compared, when the full size is too slow for that. Otherwise,
/// or when all have been, 0.
std::size_t InputPlanner::affordable_values() const {
  if (!too_many_ || cut_shapes_planned_ >= shapes_) return 0;
  return std::min(*too_many_ / 3, 5 * most_answered_);
}

bool InputPlanner::wants_full(std::int64_t seed) const {
  const Scale scale = inputs::scale_of(seed);
  if (!options_.budget_seconds) return scale == Scale::Full;
  if (options_.compares && seed <= kFirstSeeds &&
      all_seconds_ < kHeadStartShare * *options_.budget_seconds)
    return false;
  // While there is something to gain, half of the large inputs give their turn to the full size.
  const bool has_new_shape =
      affordable_values() > 0 ||
      (source_.reaches_larger(seed) ? larger_shapes_planned_ : fulls_planned_) < shapes_;
  const bool promising = has_new_shape || slowest_ms_ > kPromisingShare * options_.limit_ms;
  const bool has_turn =
      scale == Scale::Full || (scale == Scale::Large && seed % 16 == 0 && promising);
  const double share = !options_.compares                    ? kFullShareWithoutAnswers
                       : has_new_shape && seed > kFirstSeeds ? kFullShareForLateShapes
                                                             : kFullShare;
  const auto most_running =
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(options_.lanes)));
  return has_turn && fulls_running_ < most_running && has_time_for(full_seconds_, share);
}

/// Each shape in turn. After them, random ones alternate with mutations of the slowest input.
void InputPlanner::plan_full(PlannedRun& run) {
  ++fulls_running_;
  run.full = true;
  // The real full size keeps one turn in four, since only it tests the limits.
  if (const std::size_t room = affordable_values();
      room > 0 && cut_shapes_planned_ < 3 * fulls_planned_) {
    run.origin = {.start = static_cast<std::int64_t>(++cut_shapes_planned_ % shapes_),
                  .full = true,
                  .room = room};
    return;
  }
  const std::size_t number = fulls_planned_++;
  const std::int64_t seed = run.origin.start;
  const bool climbs = slowest_ms_ > kPromisingShare * options_.limit_ms && number % 4 != 0;
  if (!options_.budget_seconds) {
    run.origin = source_.origin_of(seed);
  } else if (source_.reaches_larger(seed) && !climbs) {
    run.origin = {kFirstLargerShape + static_cast<std::int64_t>(larger_shapes_planned_++),
                  /*full=*/true};
  } else if (number >= shapes_ && climbs && slowest_.origin.edits.size() < kMostEdits) {
    run.origin = slowest_.origin;
    run.origin.edits.push_back(seed);
    run.parent = slowest_.text;
  } else if (number < shapes_ || source_.origin_of(seed) != run.origin ||
             inputs::scale_of(seed) != Scale::Full) {
    run.origin = {static_cast<std::int64_t>(number), /*full=*/true};
  }
}

void InputPlanner::learn(const PlannedRun& run, const Trial& trial) {
  using enum Trial::Outcome;
  if (run.full) --fulls_running_;
  all_seconds_ += run.wall_seconds;
  if (run.full || run.costly) (run.full ? full_seconds_ : costly_seconds_) += run.wall_seconds;
  skipped_in_a_row_ = trial.outcome == Skipped ? skipped_in_a_row_ + 1 : 0;
  if (trial.outcome == Skipped || trial.outcome == Invalid) return;

  const auto kept = [&] {
    return KeptInput{run.origin, std::make_shared<const std::string>(trial.input)};
  };
  Lesson& lesson = lessons_.emplace_back(Lesson{run.index, run.size, trial.cpu_ms});
  if (trial.reference_too_slow) lesson.reference = Costs::Reference::BrokeLimit;
  if (trial.expected) lesson.reference = Costs::Reference::Answered;
  if (options_.budget_seconds) costs_.note(lesson.size, lesson.cpu_ms, lesson.reference);
  if (run.larger) return;
  if (trial.expected) {
    ++answers_;
    most_answered_ = std::max(most_answered_, run.values);
  }
  if (options_.budget_seconds && run.values > kManyValues &&
      (trial.reference_too_slow ||
       (trial.expected &&
        trial.cpu_ms > 1000 * kUnaffordableShare * *options_.budget_seconds + costs_.least_ms())))
    too_many_ = std::min(too_many_.value_or(SIZE_MAX), run.values);
  // Whether a costly input is run depends on the clock, so nothing else may depend on it.
  if (trial.expected && !run.full &&
      (run.parent || inputs::scale_of(run.origin.start) < Scale::Large)) {
    lesson.answer = RareAnswers::kind_of(*trial.expected);
    lesson.input = kept();
  }
  if (trial.outcome == Passed && trial.result.measured->cpu_ms > kLeastGain * slowest_ms_) {
    slowest_ms_ = trial.result.measured->cpu_ms;
    slowest_ = kept();
  }
}

}  // namespace judge
