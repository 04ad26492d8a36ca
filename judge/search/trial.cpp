#include "search/trial.h"

#include "base/error.h"
#include "base/text.h"
#include "model/credit.h"
#include "run/diagnosis.h"
#include "run/validators.h"
#include "search/clock.h"

namespace judge {
namespace {

using enum Verdict;
using enum Trial::Outcome;

CapturedRun finish_until(const std::stop_token& stop, CaseRun& run, bool judged) {
  const std::stop_callback cancel(stop, run.canceller());
  if (judged) return {run.finish()};
  CapturedRun captured;
  captured.output = run.finish_unjudged(captured.result);
  return captured;
}

/// Waits for its end too, or unread replies would pile up in the sandbox's socket.
void abandon(std::optional<CaseRun>& run) {
  if (!run) return;
  run->canceller()();
  CaseResult ignored;
  run->finish_unjudged(ignored);
  run.reset();
}

/// Sets the outcome and the result of `trial`. `started` is the solution's run, if it has begun.
void judge_solution(Worker& worker, const TestedPrograms& programs, const CaseData& data,
                    const std::stop_token& stop, Trial& trial, std::optional<CaseRun>& started) {
  const Problem& problem = *programs.solution.problem;
  const auto run = [&] {
    if (!started) started.emplace(worker, programs.solution, data);
    const CapturedRun ran = finish_until(stop, *started, programs.judge_output);
    started.reset();
    if (ran.output && !is_failure(ran.result.verdict)) trial.output = content_of(ran.output);
    return ran.result;
  };
  CaseResult& result = trial.result = run();
  if (is_borderline(result, programs.solution.limits)) result = run();
  trial.outcome = result.verdict == SKIP || is_pass(problem, result) ? Passed : Failed;
  trial.compared =
      data.answer || !is_batch(problem) || result.verdict == AC || result.verdict == WA;
  if (result.measured) trial.cpu_ms += result.measured->cpu_ms;
}

/// Leaves the solution's run in `started`, if the two run side by side.
CapturedRun ask_reference(Worker& worker, const TestedPrograms& programs, const CaseData& data,
                          const std::string& input, const std::stop_token& stop,
                          std::optional<CaseRun>& started) {
  // Two runs cannot read one file at once.
  std::optional<CaseData> own;
  if (programs.side_by_side) {
    own = new_case(*programs.solution.problem, input);
    own->options = data.options;
  }
  CaseRun run(worker, *programs.reference, own ? *own : data);
  if (own) started.emplace(worker, programs.solution, data);
  const Clock::time_point start = Clock::now();
  CapturedRun answer = finish_until(stop, run, /*judged=*/false);
  // Nobody read the solution's output in this time, so it may have been stopped for waiting.
  if (1000 * seconds_since(start) > programs.solution.request.budget.wall_ms / 2) abandon(started);
  return answer;
}

}  // namespace

void throw_if_judge_failed(const CaseResult& result) {
  if (result.verdict != JE) return;
  const std::string log = result.evidence ? result.evidence->errors.text : "";
  throw std::runtime_error(result.message + (log.empty() ? "" : "\n" + log));
}

std::deque<Worker> workers_of(Engine& engine) {
  std::deque<Worker> workers;
  while (workers.size() < engine.jobs()) workers.emplace_back(engine);
  return workers;
}

bool is_refused(Worker& worker, const Problem& problem, const CaseData& data, Trial& trial) {
  std::optional<std::string> reason = run_validators(worker, problem, data);
  if (reason) trial = {Invalid, {.message = std::move(*reason)}};
  return reason.has_value();
}

Trial try_input(Worker& worker, const TestedPrograms& programs, CaseData& data, std::string input,
                const std::stop_token& stop) {
  const Problem& problem = *programs.solution.problem;
  Trial trial{.input = std::move(input), .options = data.options};
  // A small input is validated only if it fails, which saves a run in three.
  const bool validated_first = trial.input.size() > kSmallInputBytes;
  if (validated_first && is_refused(worker, problem, data, trial)) return trial;

  std::optional<CaseRun> started;
  if (programs.reference != nullptr) {
    CapturedRun answer = ask_reference(worker, programs, data, trial.input, stop, started);
    trial.result = std::move(answer.result);
    if (trial.result.measured) trial.cpu_ms = trial.result.measured->cpu_ms;
    if (is_failure(trial.result.verdict)) {
      trial.outcome = Unanswered;
      trial.reference_too_slow = breaks_limit(trial.result.verdict);
    } else {
      data.answer = std::move(answer.output);
      trial.expected = content_of(data.answer);
    }
  }
  if (trial.outcome != Unanswered && !stop.stop_requested())
    judge_solution(worker, programs, data, stop, trial, started);
  abandon(started);
  if (stop.stop_requested()) return {};
  if (trial.outcome != Passed && (validated_first || !is_refused(worker, problem, data, trial)))
    throw_if_judge_failed(trial.result);
  return trial;
}

Trial try_case(Worker& worker, const Contestant& solution, const Case& stored) {
  const CaseData data = load_case(worker, *solution.problem, stored);
  Trial trial{.options = data.options};
  std::optional<CaseRun> started;
  judge_solution(worker, {solution}, data, {}, trial, started);
  throw_if_judge_failed(trial.result);
  if (trial.outcome == Passed) return trial;
  trial.input = content_of(data.input);
  if (data.answer) trial.expected = content_of(data.answer);
  return trial;
}

Counterexample explain(Worker& worker, const Contestant& solution, const Trial& trial,
                       bool diagnose) {
  Counterexample found{.input = trial.input,
                       .expected = trial.expected,
                       .result = trial.result,
                       .doubt = trial.doubt,
                       .objection = trial.objection};
  if (trial.result.evidence) found.output = trial.result.evidence->output.text;
  CaseData data = new_case(*solution.problem, trial.input, trial.expected);
  data.options = trial.options;
  // The evidence may hold only an excerpt. A run that broke a limit is not worth repeating for
  // more.
  const Verdict verdict = trial.result.verdict;
  const bool is_whole = verdict == WA && !found.output.empty() &&
                        !trial.result.evidence->output.cut && !contains(found.output, "…");
  if (!is_whole && !breaks_limit(verdict) && is_batch(*solution.problem)) {
    const CapturedRun again = run_and_capture(worker, solution, data);
    if (again.output) found.output = content_of(again.output);
  }
  if (!trial.result.evidence) {
    found.result.evidence = std::make_shared<const Evidence>(
        Evidence{excerpt_of(found.input), excerpt_of(found.expected.value_or("")),
                 excerpt_of(found.output)});
  }
  if (diagnose && verdict == RE && trial.result.measured->signal != 0 &&
      found.result.diagnosis.empty()) {
    if (const std::optional<Contestant> debug_build = debug_build_of(worker, solution)) {
      found.result.diagnosis = diagnose_run(worker, *debug_build, data, trial.result);
    }
  }
  return found;
}

std::optional<Contestant> try_to_build(Worker& worker, const Problem& problem,
                                       const Program& program, std::span<const Program> others,
                                       std::string* why_not) try {
  const auto is_other = [&](const std::string& path) {
    std::error_code ignored;
    const auto is_it = [&](const Program& one) { return fs::equivalent(one.path, path, ignored); };
    return is_stored_solution(problem, path) || std::ranges::any_of(others, is_it);
  };
  BuildOptions options;
  if (!others.empty()) options.is_off_limits = is_other;
  Contestant built = build_contestant(worker, problem, program, options);
  if (!built.compiled()) throw UserError("it does not compile.");
  return built;
} catch (const UserError& error) {
  if (why_not != nullptr) *why_not = error.what();
  return std::nullopt;
}

Contestant build_reference(Worker& worker, const Problem& problem, const Program& program) {
  Contestant reference = build_contestant(worker, problem, program, {}, {}, Role::Reference);
  if (!reference.compiled()) {
    throw UserError("{}: the reference does not compile. Correct it.\n{}", program.path,
                    reference.build.compilation.log);
  }
  return reference;
}

}  // namespace judge
