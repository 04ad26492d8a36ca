#include "search/conclude.h"

#include "search/clock.h"
#include "search/reduce.h"

namespace judge {
namespace {

/// A small input that takes this share of the limit most likely takes for ever.
constexpr double kHurriedShare = 0.1;
constexpr double kLeastHurriedMs = 100;

/// Shrinks with quick trials, which can be wrong, and confirms the result. When that fails, it
/// starts again with exact ones.
Reduced shrink_and_confirm(Tester& tester, const Trial& failed, std::size_t values,
                           const ConcludeOptions& options, const Listener& listener) {
  const bool keeps_large = options.keeps_slow_input && breaks_limit(failed.result.verdict);
  // Shrinking must not turn a valid input into one that is doubtful.
  const inputs::Description description = options.habits != nullptr
                                              ? options.habits->kept_by(failed.input).all()
                                              : *options.description;
  const auto shrink_in = [&](const Manner& manner, Clock::time_point deadline) {
    const auto objective = [&](Lane lane, std::string input, const std::stop_token& stop) {
      return tester.test(lane, std::move(input), manner, stop);
    };
    return reduce(description, objective, failed, tester.lanes(),
                  {.deadline = deadline, .keeps_large = keeps_large}, listener);
  };
  const Manner exact{
      .alone = !failed.compared,
      .sanitize = failed.sanitized ? Manner::Sanitize::Always : Manner::Sanitize::Never,
      .starts = Manner::Starts::Plain,
      .reference_cpu_ms = options.reference_cpu_ms};
  Manner quick = exact;
  quick.compare = failed.compared;
  quick.starts = Manner::Starts::Warm;
  const bool hurried =
      failed.result.verdict == Verdict::TLE &&
      (values <= inputs::kModerateValues || (keeps_large && values > inputs::kLargeValues));
  if (hurried) {
    quick.solution_cpu_ms =
        std::max(kLeastHurriedMs, kHurriedShare * 1000 * tester.solution().limits.cpu_seconds);
  }

  const Clock::time_point deadline = after(options.seconds);
  Reduced reduced = shrink_in(quick, hurried ? after(options.seconds / 2) : deadline);
  if (reduced.best.input == failed.input && !failed.unconfirmed) return reduced;
  Manner confirming = exact;
  confirming.reference_cpu_ms =
      Manner::kNoLimit;  // A plain run takes longer than the warm one did.
  reduced.best = tester.test(0, std::move(reduced.best.input), confirming);
  if (reduced.best.outcome == Trial::Outcome::Failed &&
      fails_alike(reduced.best.result, failed.result))
    return reduced;
  if (failed.unconfirmed) return {failed};
  const std::size_t tries = reduced.tries;
  reduced = shrink_in(exact, deadline);
  reduced.tries += tries;
  return reduced;
}

}  // namespace

SearchResult conclude(Tester& tester, const Trial& failed, const ConcludeOptions& options,
                      const Listener& listener) {
  const auto count = [&](const std::string& input) {
    return options.description != nullptr ? inputs::count_values(*options.description, input)
                                          : inputs::count_values(input);
  };
  const std::size_t values_found = count(failed.input);
  const Reduced reduced = options.description != nullptr
                              ? shrink_and_confirm(tester, failed, values_found, options, listener)
                              : Reduced{failed};
  if (reduced.best.unconfirmed) return {};
  Counterexample found =
      explain(tester.worker(0), tester.solution(), reduced.best, options.diagnose);
  found.values_found = values_found;
  found.values = found.input == failed.input ? values_found : count(found.input);
  if (options.habits != nullptr) found.broken_habits = options.habits->broken_by(found.input);
  found.out_of_budget = reduced.out_of_budget;
  return {
      .runs = reduced.tries, .counterexample = std::move(found), .compared = reduced.best.compared};
}

}  // namespace judge
