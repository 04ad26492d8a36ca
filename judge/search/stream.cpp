#include "search/stream.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/lists.h"
#include "inputs/shrink/shrink.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// After this many known inputs in a row, the problem has no others that the generator will find.
/// A large one counts once for each KiB.
constexpr std::size_t kMostRepeats = 20'000;
/// The reference may always take this many times its least, as when it first fills a table.
constexpr double kReferenceFactor = 4;
/// Below this share of the limit, the slowest input is mostly noise and not worth climbing from.
/// For the same reason, an input must be this much slower to replace it.
constexpr double kNoiseShare = 0.05;

struct Unwanted {};

std::string reason_for(const Scheduler::Turn& turn) {
  std::string reason = turn.is_own ? "its turn" : "the least time for its weight";
  if (!turn.passed_over) return reason;
  return fmt::format("{}, as {} must wait", reason, all_sources()[*turn.passed_over].name);
}

}  // namespace

struct InputStream::Run {
  TriedInput tried;
  Scheduler::Turn turn;
  KeptInput planned;
  Reach reach;  ///< As it was known.
  double reference_cpu_ms = Manner::kNoLimit;

  // Filled in on its lane.
  InputSize size;
  std::optional<std::uint64_t> digest;
  std::size_t bytes = 0;
  double seconds = 0;
};

InputStream::InputStream(Options options)
    : options_(std::move(options)),
      is_timed_(options_.material != nullptr && options_.budget_seconds),
      scheduler_(transformed(all_sources(), [](const Source& source) { return source.claim; }),
                 options_.budget_seconds, options_.clock),
      has_started_(options_.lanes.count) {}

bool InputStream::is_exhausted() const { return repeats_ >= kMostRepeats; }

void InputStream::run(const Portion& portion, const std::function<bool(TriedInput)>& take) {
  const std::size_t first = position_;
  const double deadline = options_.clock() + portion.seconds.value_or(Manner::kNoLimit);
  std::map<std::size_t, Run> runs;  // Asked for, and not yet taken.
  const auto learn_before = [&](std::size_t end) {
    for (; !unsettled_.empty() && unsettled_.front().first < end; unsettled_.pop_front())
      unsettled_.front().second();
  };
  const auto next = [&](std::size_t index) -> Job {
    const bool is_first = first + index == 0;  // It is made however short the time is.
    if (index == portion.runs || (options_.clock() >= deadline && !is_first)) return {};
    learn_before(first + settled_before(index));
    Run& planned = runs[index];
    planned.tried.run = first + index;
    if (!plan(planned, portion)) return {};
    return [this, &planned, until = is_first ? Manner::kNoLimit : deadline](
               Lane lane, const std::stop_token& stop) {
      Trial trial = make_run(lane, planned, until, stop);
      planned.seconds = options_.clock() - planned.turn.start;
      if (options_.material == nullptr) return trial;
      const std::scoped_lock lock(mutex_);
      const bool skipped = trial.outcome == Skipped;
      // The reference is stopped only a few times before its reach is known. Small inputs must not
      // lose their share for that.
      const bool is_typical =
          has_started_[lane] &&
          (!trial.reference_too_slow || planned.tried.source->scale > inputs::Scale::Small);
      using Ending = Scheduler::Ending;
      scheduler_.end(planned.turn, skipped      ? Ending::Skipped
                                   : is_typical ? Ending::Ran
                                                : Ending::Untimed);
      has_started_[lane] = has_started_[lane] || !skipped;
      return trial;
    };
  };
  const auto take_one = [&](std::size_t index, Trial trial) {
    Run done = std::move(runs.extract(index).mapped());
    position_ = std::max(position_, done.tried.run + 1);
    done.tried.trial = std::move(trial);
    if (is_repeat(done) || done.tried.trial.outcome == Skipped) return !is_exhausted();
    if (options_.material != nullptr) learn(done);
    return take(std::move(done.tried));
  };
  evaluate(options_.lanes, next, take_one, is_timed_ ? Order::SlowLast : Order::Strict);
  learn_before(SIZE_MAX);
}

bool InputStream::plan(Run& run, const Portion& portion) {
  const std::int64_t seed = options_.seed + static_cast<std::int64_t>(run.tried.run);
  run.tried.origin = {.start = seed};
  if (options_.material == nullptr) return true;

  const std::scoped_lock lock(mutex_);
  std::vector<std::optional<KeptInput>> plans;
  std::vector<bool> ready;
  for (const Source& source : all_sources()) {
    std::optional<KeptInput>& offer = plans.emplace_back();
    if (!is_timed_ && !portion.uses) {
      offer = plan_by_turn(source, *options_.material, lessons_, seed);
    } else if (!portion.uses || portion.uses(source)) {
      const std::size_t number = scheduler_.account(ready.size()).turns;
      offer = source.plan(source, {*options_.material, lessons_, seed, number});
    }
    ready.push_back(offer.has_value());
  }
  const std::optional<Scheduler::Turn> turn = scheduler_.begin(seed, ready);
  if (!turn) return false;
  run.turn = *turn;
  run.planned = std::move(*plans[turn->source]);
  run.reach = lessons_.reach;
  run.tried.source = &all_sources()[turn->source];
  run.tried.origin = run.planned.origin;
  if (lessons_.quickest_answer_ms) {
    const double shares = run.tried.source->scale == inputs::Scale::Full ? 2 : 1;
    run.reference_cpu_ms =
        std::max(shares * patience_ms(), kReferenceFactor * *lessons_.quickest_answer_ms);
  }
  return true;
}

/// On a lane, so it touches only `run` and what is guarded.
Trial InputStream::make_run(Lane lane, Run& run, double deadline, const std::stop_token& stop) {
  Trial made{Invalid};
  if (options_.material == nullptr) {
    made = options_.generator(lane, run.tried.origin.start);
  } else {
    try {
      const auto checkpoint = [&] {
        if (stop.stop_requested() || options_.clock() >= deadline) throw Unwanted{};
      };
      if (auto input = make_input(*options_.material, run.planned, checkpoint))
        made = {.input = std::move(*input)};
      else
        made.result.message =
            "no input was found that meets " + options_.material->description.name;
    } catch (Unwanted) {
      return {};
    }
  }
  if (made.outcome == Invalid) return made;
  if (is_timed_ || options_.distinct) {
    run.digest = hash(made.input).low;
    run.bytes = made.input.size();
    const std::scoped_lock lock(mutex_);
    if (known_.contains(*run.digest)) return {};
  }
  run.tried.values = inputs::count_values(made.input);
  run.size = InputSize::of(made.input, run.tried.values);
  const bool larger = run.tried.is(Source::Kind::Larger);
  // Where colliding keys slow down the reference too, the problem's tests have none.
  const bool is_unfair = run.tried.is(Source::Kind::Colliding) && run.reach.covers(run.size);
  return options_.test(lane, std::move(made.input),
                       {.compare = !run.reach.excludes(run.size),
                        .alone = !larger && !is_unfair,
                        .oversized = larger,
                        .is_timed = is_timed_,
                        .reference_cpu_ms = run.reference_cpu_ms,
                        .solution_cpu_ms = larger ? run.reference_cpu_ms : Manner::kNoLimit},
                       stop);
}

/// Lanes that were ahead did not know of the same input just before.
bool InputStream::is_repeat(const Run& run) {
  if (!run.digest) return false;
  const std::scoped_lock lock(mutex_);
  const bool known = known_.contains(*run.digest);
  const Trial::Outcome outcome = run.tried.trial.outcome;
  if (outcome != Skipped && outcome != Failed && known_.size() < kMostRemembered)
    known_.insert(*run.digest);
  repeats_ = known ? repeats_ + 1 + run.bytes / kKiB : 0;
  return known;
}

void InputStream::learn(const Run& run) {
  const TriedInput& tried = run.tried;
  const Trial& trial = tried.trial;
  if (options_.explain) {
    options_.explain(fmt::format("run {}: {} from {}, {:.1f} ms: {}", tried.run + 1,
                                 to_text(tried.origin), tried.source->name, 1000 * run.seconds,
                                 reason_for(run.turn)));
  }
  if (tried.is(Source::Kind::Colliding)) return;
  const auto kept = [&] {
    return KeptInput{tried.origin, std::make_shared<const std::string>(trial.input)};
  };
  if (trial.expected || trial.reference_too_slow) {
    const auto note = [this, size = run.size, answered = trial.expected.has_value()] {
      lessons_.reach.note(size, answered);
    };
    if (is_timed_)
      note();
    else
      unsettled_.emplace_back(tried.run, note);
  }
  if (tried.is(Source::Kind::Larger)) return;
  const std::optional<std::string>& answer = trial.expected ? trial.expected : trial.output;
  if (answer && tried.source->scale < inputs::Scale::Large) {
    unsettled_.emplace_back(tried.run, [this, kind = RareAnswers::kind_of(*answer),
                                        input = kept()] { lessons_.rare.note(kind, input); });
  }
  if (!is_timed_) return;

  if (trial.expected) {
    lessons_.most_answered = std::max(lessons_.most_answered, tried.values);
    lessons_.quickest_answer_ms =
        std::min(lessons_.quickest_answer_ms.value_or(trial.cpu_ms), trial.cpu_ms);
  }
  // An input with few values is slow for another reason than its length.
  if (tried.values > 2 * inputs::kModerateValues &&
      (trial.reference_too_slow ||
       (trial.expected && trial.cpu_ms > patience_ms() + *lessons_.quickest_answer_ms)))
    lessons_.too_many = std::min(lessons_.too_many.value_or(SIZE_MAX), tried.values);
  const double cpu_ms = trial.outcome == Passed ? trial.result.measured->cpu_ms : 0;
  if (cpu_ms > std::max((1 + kNoiseShare) * lessons_.slowest_ms, kNoiseShare * options_.limit_ms)) {
    lessons_.slowest_ms = cpu_ms;
    lessons_.slowest = kept();
  }
}

std::vector<SourceUse> InputStream::uses() const {
  std::vector<SourceUse> used;
  for (std::size_t i = 0; i < all_sources().size(); ++i) {
    if (const Scheduler::Account& account = scheduler_.account(i); account.turns > 0)
      used.push_back({std::string(all_sources()[i].name), account.turns, account.seconds});
  }
  return used;
}

}  // namespace judge
