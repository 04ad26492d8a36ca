#include "authoring/defeated.h"

#include <algorithm>

#include "search/trial.h"

namespace judge {
namespace {

using enum Verdict;

/// How long one solution may take on one new case, and on all of them.
constexpr double kPatienceMs = 500;
constexpr double kTotalPatienceMs = 1500;

std::optional<SolutionFailure> try_solution(Worker& worker, const Problem& problem,
                                            const Solution& solution,
                                            const std::vector<Case>& cases) {
  std::optional<Contestant> contestant = try_to_build(worker, problem, solution.program);
  if (!contestant) return std::nullopt;  // That is for `regress` to say.
  Budget& budget = contestant->request.budget;
  const bool hurried = budget.cpu_ms > kPatienceMs;
  budget.cpu_ms = std::min(budget.cpu_ms, kPatienceMs);
  budget.wall_ms = std::min(budget.wall_ms, 2 * kPatienceMs);

  SolutionFailure outcome{solution.program.path, solution.expectation.kind == Expected::AC};
  double spent_ms = 0;
  for (const Case& added : cases) {
    if (spent_ms > kTotalPatienceMs) return outcome;
    const CaseResult result = run_case(worker, *contestant, load_case(worker, problem, added));
    throw_if_judge_failed(result);
    if (result.measured) spent_ms += result.measured->cpu_ms;
    if (!is_failure(result.verdict)) continue;
    if (result.verdict != TLE || !hurried) outcome.failure = result;
    return outcome;
  }
  return std::nullopt;
}

}  // namespace

std::vector<SolutionFailure> find_failing_solutions(Engine& engine, const Problem& problem,
                                                    const std::vector<Case>& cases,
                                                    const Listener& listener) {
  std::vector<std::optional<SolutionFailure>> outcomes(problem.solutions.size());
  const event::Progress progress{"trying the stored solutions", 0, outcomes.size()};
  engine.for_each(progress, listener, [&](Worker& worker, std::size_t i) {
    outcomes[i] = try_solution(worker, problem, problem.solutions[i], cases);
  });
  std::vector<SolutionFailure> failures;
  for (std::optional<SolutionFailure>& outcome : outcomes) {
    if (outcome) failures.push_back(std::move(*outcome));
  }
  return failures;
}

}  // namespace judge
