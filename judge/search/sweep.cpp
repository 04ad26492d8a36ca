#include "search/sweep.h"

#include <fmt/format.h>

#include "inputs/shrink/shrink.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// How many more runs look for a smaller input.
constexpr std::size_t kRunsForSmaller = 300;
/// The share of the time that is left in which they, or those for a surer finding, must be made.
constexpr double kShareForBetter = 0.3;

}  // namespace

Sweep::Sweep(SweepOptions options, const Listener& listener)
    : options_(std::move(options)),
      listener_(listener),
      deadline_(options_.stream.clock() + options_.seconds.value_or(Manner::kNoLimit)),
      stream_(stream_options()) {}

InputStream::Options Sweep::stream_options() {
  InputStream::Options wrapped = options_.stream;
  wrapped.test = [this](Lane lane, std::string input, Manner manner, const std::stop_token& stop) {
    manner.alone = !options_.has_reference || (manner.alone && may_fail_alone_);
    manner.examines = true;
    if (sanitizes_) manner.sanitize = Manner::Sanitize::Uncompared;
    if (!manner.compare && !manner.alone) return Trial();
    return options_.stream.test(lane, std::move(input), manner, stop);
  };
  return wrapped;
}

std::optional<TriedInput> Sweep::find() {
  std::optional<TriedInput> found;
  const auto keep = [&](TriedInput failed) {
    found = std::move(failed);
    return false;
  };
  may_fail_alone_ = !options_.needs_answer;
  sanitizes_ = true;
  run({.seconds = seconds_left()}, keep);
  if (!found) return found;

  const std::size_t first = found->run;
  const bool has_sources = found->source != nullptr;
  Portion more{kRunsForSmaller, kShareForBetter * seconds_left()};
  may_fail_alone_ = false;
  sanitizes_ = found->trial.doubt != Doubt::Sanitizers;
  if (!sanitizes_ || (options_.has_reference && !found->trial.compared)) {
    more.runs.reset();
    run(more, keep);
  } else if (has_sources && breaks_limit(found->trial.result.verdict) &&
             found->values > inputs::kSmallEnoughValues) {
    // Being slow does not shrink far, and may hide a wrong answer that does.
    if (!options_.has_reference && !options_.runs) more = {.seconds = seconds_left() / 2};
    more.uses = [](const Source& source) { return source.scale <= inputs::Scale::Small; };
    run(more, keep);
  }
  if (!options_.can_shrink) {
    run({kRunsForSmaller, seconds_left()}, [&](TriedInput failed) {
      if (failed.values < found->values) keep(std::move(failed));
      return true;
    });
  }
  stream_.go_back_to(first);
  return found;
}

void Sweep::run(Portion portion, const std::function<bool(TriedInput)>& on_failure) {
  if (options_.runs)
    portion.runs = std::min(portion.runs.value_or(SIZE_MAX), *options_.runs - stream_.position());
  stream_.run(portion, [&](TriedInput tried) {
    listener_(event::Progress{"searching", ++swept_.runs, 0, "run"});
    return tried.trial.outcome == Failed ? on_failure(std::move(tried)) : count(std::move(tried));
  });
  swept_.coverage.exhausted = stream_.is_exhausted();
}

/// Returns whether more runs may help.
bool Sweep::count(TriedInput tried) {
  const Trial& trial = tried.trial;
  SearchCoverage& coverage = swept_.coverage;
  if (tried.is(Source::Kind::Larger)) {
    coverage.larger += trial.outcome == Passed ? 1 : 0;
    return true;
  }
  if (trial.outcome != Passed) {
    // Such an input was left out by choice, and not because the problem seems to forbid it.
    const bool is_left_out =
        tried.is(Source::Kind::Colliding) || (trial.reference_too_slow && !options_.needs_answer);
    Untried& untried = trial.outcome == Invalid ? swept_.invalid : swept_.unanswered;
    if (!is_left_out && untried.count++ == 0) {
      untried.first =
          fmt::format("Seed {}: {}", options_.stream.seed + tried.run, trial.result.message);
    }
    return swept_.runs < kFewInputs || coverage.inputs > 0;
  }
  ++coverage.inputs;
  const bool is_full = tried.source != nullptr && tried.source->scale == inputs::Scale::Full;
  coverage.full_size += is_full && tried.origin.room == 0 ? 1 : 0;
  for (const Check* check : trial.suspected_by) {
    TriedInput& known = swept_.suspected.try_emplace(check, tried).first->second;
    if (tried.values < known.values) known = tried;
  }
  if (trial.output && !options_.has_reference) swept_.by_hand.offer(trial.input, *trial.output);
  if (trial.result.undecided && trial.result.evidence)
    swept_.by_hand.offer(trial.input, trial.result.evidence->output.text, trial.expected);
  coverage.sanitized += trial.sanitized ? 1 : 0;
  coverage.most_values = std::max(coverage.most_values, tried.values);
  if (trial.compared) {
    ++coverage.compared;
    coverage.undecided += trial.result.undecided ? 1 : 0;
    coverage.most_values_compared = std::max(coverage.most_values_compared, tried.values);
  }
  if (trial.expected) {
    if (swept_.answers++ == 0) swept_.only_answer = trial.expected;
    if (swept_.only_answer != trial.expected) swept_.only_answer.reset();
  }
  const Measurement measured = *trial.result.measured;
  if (measured.memory_kib > coverage.memory_kib) {
    coverage.memory_kib = measured.memory_kib;
    swept_.most_memory = tried;
  }
  if (measured.cpu_ms >= coverage.cpu_ms) {
    coverage.cpu_ms = measured.cpu_ms;
    swept_.slowest = std::move(tried);
  }
  return true;
}

}  // namespace judge
