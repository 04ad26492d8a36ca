#include "search/stress.h"

#include <algorithm>
#include <future>

#include "base/error.h"
#include "base/stream.h"
#include "base/text.h"
#include "inputs/validate/validate.h"
#include "run/validators.h"
#include "run/warm/warm.h"
#include "search/answered.h"
#include "search/conclude.h"
#include "search/reduce.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// A generator program, started warm where that is possible. Its inputs are validated if there is
/// a description. Throws UserError when it does not compile, and later when it fails.
auto inputs_from(Tester& tester, const Program& generator, const inputs::Description* description) {
  Worker& worker = tester.worker(0);
  const Problem& problem = *tester.solution().problem;
  Request request = generator_request(worker, problem, generator, generator.path);
  make_warm(worker, worker.tool(problem, generator, Role::Generator), kToolLimits, request);
  return [&tester, &generator, request, description](Lane lane, std::int64_t seed) -> Trial {
    const Fd file = memory_file();
    const std::string subject = fmt::format("{}, seed {}", generator.path, seed);
    run_generator(tester.worker(lane), request, {std::to_string(seed)}, subject, file.get());
    lseek(file.get(), 0, SEEK_SET);
    std::string input = content_of(clean_copy(file.get(), subject, {}));
    const auto fault =
        description != nullptr ? inputs::validate(*description, input) : std::nullopt;
    if (!fault) return {.input = std::move(input)};
    return {Invalid, {.message = fmt::format("line {}: {}", fault->line, fault->message)}};
  };
}

/// Warm runs leave out the runtime's start, so the worst inputs are measured again. One that then
/// breaks a limit is a finding.
std::optional<TriedInput> measure_plainly(Tester& tester, Swept& swept) {
  if (!swept.slowest.trial.warm) return std::nullopt;
  SearchCoverage& coverage = swept.coverage;
  coverage.cpu_ms = 0;
  coverage.memory_kib = 0;
  for (TriedInput* worst : {&swept.slowest, &swept.most_memory}) {
    if (worst == &swept.most_memory && worst->run == swept.slowest.run) break;
    Trial plain = tester.confirm(0, worst->trial, {.compare = false});
    if (plain.outcome == Failed) {
      plain.expected = worst->trial.expected;
      plain.compared = worst->trial.compared;
      worst->trial = std::move(plain);
      return *worst;
    }
    if (plain.outcome != Passed) continue;
    coverage.cpu_ms = std::max(coverage.cpu_ms, plain.result.measured->cpu_ms);
    coverage.memory_kib = std::max(coverage.memory_kib, plain.result.measured->memory_kib);
  }
  return std::nullopt;
}

/// A really random input cannot be packed, but its like can, and mostly fails in the same way.
void prefer_packable(Tester& tester, Material material, TriedInput& found) {
  material.packable = true;
  std::optional<std::string> like = make_input(material, {found.origin});
  if (!like || like == found.trial.input) return;
  Trial trial = tester.test(0, std::move(*like), {.compare = found.trial.compared});
  if (trial.outcome == Failed && fails_alike(trial.result, found.trial.result))
    found.trial = std::move(trial);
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
std::vector<std::string> warnings_for(const Swept& swept, bool found, const SweepOptions& sweeping,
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
  if (found) return warnings;

  const SearchCoverage& coverage = swept.coverage;
  if (coverage.inputs == 0) {
    throw UserError("no input could be tried. {}",
                    warnings.empty() ? "Give a longer --budget." : join(warnings, "\n"));
  }
  if (coverage.compared == 0 && options.others.empty()) {
    // One input, as from --seed and --runs 1, may well be too large for a brute force.
    if (sweeping.has_reference && swept.runs > 1) {
      throw UserError(
          "no input could be compared, since the reference failed or broke a limit on each. Give a "
          "faster one with --reference FILE.");
    }
    warnings.emplace_back(sweeping.has_reference
                              ? "the output was not compared, since the reference broke a limit."
                              : "no output was compared, so most wrong answers would be missed. "
                                "Name a correct solution with --reference FILE.");
  }
  if (swept.only_answer && 3 * swept.answers > kFewInputs) {
    warnings.push_back(
        fmt::format("every input had the same answer, \"{}\". Mistakes behind other answers were "
                    "not looked for.",
                    printable_line(trim(*swept.only_answer).substr(0, 20))));
  }
  if (sweeping.runs || coverage.exhausted) return warnings;
  if (coverage.inputs < kFewInputs) {
    warnings.push_back(fmt::format("there was time for only {}. Give a longer --budget.",
                                   count_of(coverage.inputs, "input")));
  } else if (sweeping.stream.material != nullptr && coverage.full_size == 0) {
    warnings.emplace_back("no input of the full size was tried, so the limits are not tested.");
  }
  return warnings;
}

class Search {
 public:
  Search(Engine& engine, const TestedPrograms& programs, const SearchOptions& options,
         const Listener& listener)
      : options_(options),
        listener_(listener),
        tester_(engine, programs, options.diagnose),
        description_(options.description ? &*options.description : nullptr) {
    const double budget = options.budget_seconds.value_or(kDefaultBudgetSeconds);
    sweeping_ = {.stream = {.test = std::bind_front(&Tester::test, &tester_),
                            .lanes = tester_.lanes(),
                            .seed = options.seed,
                            .limit_ms = 1000 * programs.solution.limits.cpu_seconds},
                 .runs = options.from ? 1 : options.runs,
                 .has_reference = programs.reference != nullptr,
                 .needs_answer = options.guessed,
                 .can_shrink = description_ != nullptr};
    if (!sweeping_.runs) sweeping_.stream.budget_seconds = budget;
    if (!sweeping_.runs || options.budget_seconds) sweeping_.seconds = budget;
    if (options.explains)
      sweeping_.stream.explain = [this](const std::string& why) { listener_(event::Note{why}); };
    choose_inputs(programs);
    if (options.may_be_too_wide) tester_.doubt_reference(description_);
    // Compiling is not part of the budget.
    if (sweeping_.has_reference || !is_batch(*programs.solution.problem)) return;
    const auto sanitized =
        std::async(tester_.lanes().count > 1 ? std::launch::async : std::launch::deferred,
                   [&] { tester_.build_sanitized(tester_.lanes().count - 1); });
    if (is_plain(*programs.solution.problem)) tester_.call_witness(description_, options.others);
    sanitized.wait();
  }

  SearchResult run() {
    const Clock::time_point start = Clock::now();
    Sweep sweep(sweeping_, listener_);
    Swept& swept = sweep.swept();
    SearchResult result = failure_on_sample();
    // After a finding that a plain run does not repeat, the sweep goes on plainly.
    while (!result.counterexample) {
      std::optional<TriedInput> found = sweep.find();
      // A check's suspicion says more than a time-out that the site may not have.
      if (auto suspicion = !found || may_need_pypy(*found) ? take_suspicion(swept) : std::nullopt)
        found = std::move(suspicion);
      if (!found) found = measure_plainly(tester_, swept);
      if (!found) break;
      result = conclude_from(std::move(*found), sweep.seconds_left());
    }
    if (!result.counterexample) {
      if (swept.invalid.count > 0)
        require_working_validators(tester_.worker(0), *tester_.solution().problem);
      result.runs = swept.runs;
      result.coverage = swept.coverage;
      result.coverage->limits = tester_.solution().limits;
      if (options_.others.empty()) result.coverage->by_hand = swept.by_hand.chosen();
      std::vector<std::string>& names = result.coverage->checks;
      for (const Check& check : tester_.checks()) {
        if (names.empty() || names.back() != check.name) names.emplace_back(check.name);
      }
      if (swept.slowest.source != nullptr) result.coverage->slowest = to_text(swept.slowest.origin);
    }
    result.warnings = warnings_for(swept, result.counterexample.has_value(), sweeping_, options_);
    result.compared |= swept.coverage.compared > 0;
    if (options_.explains) result.sources = sweep.uses();
    result.seconds = seconds_since(start);
    return result;
  }

 private:
  /// The checks take the samples' answers for the program's own.
  SearchResult failure_on_sample() {
    if (tester_.checks().empty() || only_) return {};
    for (const Case* stored : small_samples_of(*tester_.solution().problem)) {
      const Trial trial = try_case(tester_.worker(0), tester_.solution(), *stored);
      if (trial.result.verdict != Verdict::WA) continue;
      SearchResult result = conclude(tester_, trial, {}, listener_);
      result.counterexample->stored_case = stored->name;
      return result;
    }
    return {};
  }

  bool may_need_pypy(const TriedInput& found) const {
    return found.trial.result.verdict == Verdict::TLE && !found.trial.expected &&
           tester_.solution().build.language->id == "python" &&
           found.values > inputs::kModerateValues;
  }

  /// A suspicion waits for the end, when nothing certain was found and all evidence is there.
  std::optional<TriedInput> take_suspicion(Swept& swept) {
    for (const Check& check : tester_.checks()) {
      if (!swept.suspected.contains(&check) || !check.is_supported()) continue;
      TriedInput found = std::move(swept.suspected.extract(&check).mapped());
      found.trial = tester_.test(0, std::move(found.trial.input), {.check = &check});
      if (found.trial.objection) return found;
    }
    return std::nullopt;
  }

  void choose_inputs(const TestedPrograms& programs) {
    if (options_.generator) {
      sweeping_.stream.generator = inputs_from(tester_, *options_.generator, description_);
      return;
    }
    material_.emplace(material_for(
        tester_.worker(0), *programs.solution.problem, *description_,
        {&programs.solution, options_.reads_reference ? programs.reference : nullptr}));
    const std::optional<inputs::ConditionTable>& draft = options_.conditions;
    if (draft && draft->has(Confidence::Habit))
      material_->habitual = &habitual_.emplace(draft->at(Confidence::Habit));
    if (draft && draft->has(Confidence::Usual) && sweeping_.has_reference)
      material_->larger = &larger_.emplace(draft->at(Confidence::Usual));
    if (!options_.from) {
      sweeping_.stream.material = &*material_;
      return;
    }
    only_ = options_.from->source != nullptr ? *options_.from
                                             : origin_of(*material_, options_.from->start);
    only_->edits = options_.from->edits;
    sweeping_.stream.generator = [this](Lane, std::int64_t) -> Trial {
      std::optional<std::string> input = make_input(*material_, {*only_});
      if (input) return {.input = std::move(*input)};
      throw UserError("--from {}: it gives no input for this problem.", to_text(*options_.from));
    };
  }

  SearchResult conclude_from(TriedInput found, double seconds_left) {
    if (only_) found.origin = *only_;
    found.source = found.origin.source;  // With --from, no source had a turn.
    const Source* const source = found.source;
    if (options_.stores && source != nullptr && found.values > inputs::kLargeValues)
      prefer_packable(tester_, *material_, found);
    const double budget = options_.budget_seconds.value_or(kDefaultBudgetSeconds);
    // Shrinking has what is left of the budget, but at least a moment, and a few runs.
    const double least = std::max(kSlowSeconds, 3 * found.trial.cpu_ms / 1000);
    const bool larger = found.is(Source::Kind::Larger);
    ConcludeOptions concluding{.description = larger ? &*larger_ : description_,
                               .conditions = options_.conditions ? &*options_.conditions : nullptr,
                               .seconds = std::max(std::min(seconds_left, budget), least),
                               .keeps_slow_input = true,
                               .diagnose = options_.diagnose};
    if (!sweeping_.runs)
      concluding.reference_cpu_ms =
          std::max(1000 * kReferenceShare * budget, 2 * found.trial.cpu_ms);
    SearchResult result = conclude(tester_, found.trial, concluding, listener_);
    if (!result.counterexample) return result;
    result.runs = found.run + 1;
    Counterexample& example = *result.counterexample;
    const std::int64_t seed = options_.seed + static_cast<std::int64_t>(found.run);
    if (!only_) example.seed = seed;
    if (only_ || (source != nullptr && found.origin != origin_of(*material_, seed)))
      example.origin = to_text(options_.from.value_or(found.origin));
    if (found.is(Source::Kind::Colliding) && breaks_limit(example.result.verdict))
      example.doubt = Doubt::CollidingKeys;
    else if (may_need_pypy(found) && example.values > inputs::kModerateValues)
      example.doubt = Doubt::Interpreter;
    return result;
  }

  const SearchOptions& options_;
  const Listener& listener_;
  Tester tester_;
  const inputs::Description* description_;
  std::optional<inputs::Description> habitual_;
  std::optional<inputs::Description> larger_;
  std::optional<Material> material_;
  std::optional<Origin> only_;  ///< What `from` names.
  SweepOptions sweeping_;
};

}  // namespace

SearchResult stress(Engine& engine, const TestedPrograms& programs, const SearchOptions& options,
                    const Listener& listener) {
  return Search(engine, programs, options, listener).run();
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
                       .conditions = options.conditions ? &*options.conditions : nullptr,
                       .seconds = options.budget_seconds.value_or(kDefaultBudgetSeconds),
                       .diagnose = options.diagnose},
                      listener);
    result.counterexample->stored_case = stored->name;
  }
  result.seconds = seconds_since(start);
  return result;
}

}  // namespace judge
