#include "search/stress.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "inputs/validate/validate.h"
#include "run/validators.h"
#include "search/clock.h"
#include "search/conclude.h"
#include "search/evaluator.h"
#include "search/problem_inputs.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// A clean ending after fewer inputs than this comes with a warning.
constexpr std::size_t kFewInputs = 100;
/// While shrinking, the reference is stopped after this share of the time.
constexpr double kShrinkingReferenceShare = 0.1;

const inputs::Habits* habits_of(const SearchOptions& options) {
  return options.habits ? &*options.habits : nullptr;
}

/// For the step after a search: what is left of the budget, but at least half of it.
double seconds_left(const SearchOptions& options, Clock::time_point start) {
  const double budget = options.budget_seconds.value_or(kDefaultBudgetSeconds);
  const bool timed = options.budget_seconds || !(options.runs || options.from);
  return std::max(timed ? budget - seconds_since(start) : budget, budget / 2);
}

/// The options for making only the input of `options.from`.
void restrict_to(const InputSource& source, const Origin& origin, SweepOptions& sweeping) {
  sweeping.runs = 1;
  sweeping.generator = [&](Lane, std::int64_t) -> Trial {
    std::optional<std::string> input = source.make(origin);
    if (!input) throw UserError("--from {}: it gives no input for this problem.", to_text(origin));
    return {.input = std::move(*input)};
  };
}

/// Warm runs leave out the runtime's start, so the worst inputs are measured again. One that then
/// breaks a limit is a finding.
void measure_plainly(Tester& tester, Swept& swept) {
  SearchCoverage& coverage = swept.coverage;
  coverage.cpu_ms = 0;
  coverage.memory_kib = 0;
  for (FoundInput* worst : {&swept.slowest, &swept.most_memory}) {
    if (worst == &swept.most_memory && worst->run == swept.slowest.run) break;
    Trial plain =
        tester.test(0, worst->trial.input, {.compare = false, .starts = Manner::Starts::Plain});
    if (plain.outcome == Failed) {
      plain.expected = worst->trial.expected;
      plain.compared = worst->trial.compared;
      swept.finding = {worst->run, worst->origin, std::move(plain)};
      return;
    }
    if (plain.outcome != Passed) continue;
    coverage.cpu_ms = std::max(coverage.cpu_ms, plain.result.measured->cpu_ms);
    coverage.memory_kib = std::max(coverage.memory_kib, plain.result.measured->memory_kib);
  }
}

/// Small inputs are validated only when they fail. So a validator that refuses everything would
/// hide each failure, and leave a search that looks clean.
void require_working_validators(Worker& worker, const Problem& problem) {
  if (problem.validators.empty()) return;
  std::optional<std::string> reason;
  for (const Case& stored : problem.cases) {
    reason = run_validators(worker, problem, load_case(worker, problem, stored));
    if (!reason) return;
  }
  if (reason) {
    throw UserError(
        "no failure could be reported, since no stored case is valid either. Correct the "
        "validator.\n{}: {}",
        problem.cases.back().name, *reason);
  }
}

/// Throws UserError when there is no finding, and nothing was tried or the reference never
/// answered.
std::vector<std::string> warnings_for(const Swept& swept, const SweepOptions& sweeping,
                                      const SearchOptions& options) {
  std::vector<std::string> warnings;
  const auto add = [&](const Untried& untried, std::string_view why) {
    if (untried.count > 0)
      warnings.push_back(
          fmt::format("{} of {} inputs {}. {}", untried.count, swept.runs, why, untried.first));
  };
  add(swept.unanswered, "were taken as forbidden, since the reference failed");
  // A description cannot know what a validator program will refuse, so some of that is normal.
  if (options.generator || 2 * swept.invalid.count > swept.runs)
    add(swept.invalid, "were not valid");
  if (swept.finding) return warnings;

  const SearchCoverage& coverage = swept.coverage;
  if (coverage.inputs == 0) {
    throw UserError("no input could be tried. {}",
                    warnings.empty() ? "Give a longer --budget." : join(warnings, "\n"));
  }
  if (coverage.compared == 0) {
    // One input, as from --seed and --runs 1, may well be too large for a brute force.
    if (sweeping.has_reference && swept.runs > 1) {
      throw UserError(
          "no input could be compared, since the reference failed or broke a limit on each. Give a "
          "faster one with --reference FILE.");
    }
    warnings.emplace_back(sweeping.has_reference
                              ? "the output was not compared, since the reference broke a limit."
                              : "no output was compared, so wrong answers were not looked for. "
                                "Name a correct solution with --reference FILE.");
  }
  if (swept.only_answer) {
    warnings.push_back(
        fmt::format("every input had the same answer, \"{}\". Mistakes behind other answers were "
                    "not looked for.",
                    printable_line(trim(*swept.only_answer).substr(0, 20))));
  }
  if (sweeping.runs || coverage.exhausted) return warnings;
  if (coverage.inputs < kFewInputs) {
    warnings.push_back(fmt::format("there was time for only {}. Give a longer --budget.",
                                   count_of(coverage.inputs, "input")));
  } else if (sweeping.source != nullptr && coverage.full_size == 0) {
    warnings.emplace_back("no input of the full size was tried, so the limits are not tested.");
  }
  return warnings;
}

/// Nothing when it found a warm failure that a plain run did not repeat.
std::optional<SearchResult> search(Tester& tester, const TestedPrograms& programs,
                                   const SearchOptions& options, Manner::Starts starts,
                                   const Listener& listener) {
  const Contestant& solution = programs.solution;
  const bool has_reference = programs.reference != nullptr;
  const inputs::Description* const description =
      options.description ? &*options.description : nullptr;
  SweepOptions sweeping{
      .test = std::bind_front(&Tester::test, &tester),
      .lanes = tester.lanes(),
      .seed = options.seed,
      .runs = options.runs,
      .budget_seconds = options.budget_seconds,
      .has_reference = has_reference,
      .compares = has_reference || !is_batch(*solution.problem),
      .needs_answer = options.guessed,
      .can_shrink = options.description.has_value(),
      .starts = starts,
      .limit_ms = 1000 * solution.limits.cpu_seconds,
  };
  std::optional<InputSource> source;
  if (options.generator) {
    const GeneratorSource generator(tester.worker(0), *solution.problem, *options.generator,
                                    description);
    sweeping.generator = [&tester, generator](Lane lane, std::int64_t seed) {
      return generator.make(tester.worker(lane), seed);
    };
  } else {
    source.emplace(source_for(tester.worker(0), programs, *options.description));
    if (options.habits) source->habitual = &options.habits->all();
    if (options.larger && has_reference) source->larger = options.larger->draft();
    if (options.from)
      restrict_to(*source, *options.from, sweeping);
    else
      sweeping.source = &*source;
  }
  if (!sweeping.compares) tester.sanitized(0);  // Compiling is not part of the budget.

  const Clock::time_point start = Clock::now();
  Swept swept = sweep(sweeping, listener);
  if (!swept.finding && swept.coverage.inputs > 0 && tester.runs_warm())
    measure_plainly(tester, swept);
  if (!swept.finding && swept.invalid.count > 0)
    require_working_validators(tester.worker(0), *solution.problem);
  std::vector<std::string> warnings = warnings_for(swept, sweeping, options);

  SearchResult result{.runs = swept.runs};
  if (const std::optional<FoundInput>& found = swept.finding) {
    const Origin origin = options.from.value_or(found->origin);
    const bool larger = source && source->is_larger(origin);
    ConcludeOptions concluding{.description = larger ? &*source->larger : description,
                               .habits = larger ? &*options.larger : habits_of(options),
                               .seconds = seconds_left(options, start),
                               .keeps_slow_input = true,
                               .diagnose = options.diagnose};
    if (!sweeping.runs)
      concluding.reference_cpu_ms =
          std::max(1000 * kShrinkingReferenceShare * concluding.seconds, 2 * found->trial.cpu_ms);
    result = conclude(tester, found->trial, concluding, listener);
    if (!result.counterexample) return std::nullopt;
    result.runs = found->run + 1;
    const std::int64_t seed = options.seed + static_cast<std::int64_t>(found->run);
    result.counterexample->larger_than_draft =
        larger && inputs::validate(*description, result.counterexample->input).has_value();
    if (!options.from) result.counterexample->seed = seed;
    if (options.from || (source && origin != source->origin_of(seed)))
      result.counterexample->origin = to_text(origin);
  } else {
    result.coverage = swept.coverage;
    result.coverage->limits = solution.limits;
    if (sweeping.source != nullptr) result.coverage->slowest = to_text(swept.slowest.origin);
  }
  result.compared |= swept.coverage.compared > 0;
  result.warnings = std::move(warnings);
  result.seconds = seconds_since(start);
  return result;
}

}  // namespace

SearchResult stress(Engine& engine, const TestedPrograms& programs, const SearchOptions& options,
                    const Listener& listener) {
  Tester tester(engine, programs, options.diagnose);
  if (!options.description)
    return *search(tester, programs, options, Manner::Starts::Confirmed, listener);
  const Clock::time_point start = Clock::now();
  if (auto result = search(tester, programs, options, Manner::Starts::Deferred, listener))
    return std::move(*result);
  SearchOptions confirming = options;
  if (options.budget_seconds || !options.runs)
    confirming.budget_seconds = seconds_left(options, start);
  return *search(tester, programs, confirming, Manner::Starts::Confirmed, listener);
}

SearchResult shrink_case(Engine& engine, const TestedPrograms& programs,
                         const std::vector<std::size_t>& cases, const SearchOptions& options,
                         const Listener& listener) {
  const Clock::time_point start = Clock::now();
  const Problem& problem = *programs.solution.problem;
  Tester tester(engine, programs, /*sanitizers=*/false);
  const Case* stored = nullptr;
  Trial failed;
  const auto next = [&](std::size_t index) -> Job {
    if (index == cases.size()) return {};
    return [&, index](Lane lane, const std::stop_token&) {
      return try_case(tester.worker(lane), programs.solution, problem.cases[cases[index]]);
    };
  };
  SearchResult result;
  evaluate({tester.lanes().count}, next, [&](std::size_t index, Trial trial) {
    listener(event::Progress{"searching", index + 1, 0, "run"});
    result.compared |= trial.compared;
    if (trial.outcome != Failed) return true;
    stored = &problem.cases[cases[index]];
    failed = std::move(trial);
    return false;
  });
  if (stored != nullptr) {
    if (const auto fault = inputs::validate(*options.description, failed.input)) {
      throw UserError(
          "{}: line {}: {}. Only a valid input can be shrunk: correct it, or the description.",
          stored->input, fault->line, fault->message);
    }
    if (failed.result.verdict == Verdict::WA && programs.reference == nullptr &&
        is_batch(problem) && !problem.checker) {
      throw UserError(
          "{} has no reference to compare smaller inputs with. Name a correct solution with "
          "--reference FILE.",
          problem.name);
    }
    tester.judge_like(*stored);
    result = conclude(tester, failed,
                      {.description = &*options.description,
                       .habits = habits_of(options),
                       .seconds = options.budget_seconds.value_or(kDefaultBudgetSeconds),
                       .diagnose = options.diagnose},
                      listener);
    result.counterexample->stored_case = stored->name;
  }
  result.seconds = seconds_since(start);
  return result;
}

}  // namespace judge
