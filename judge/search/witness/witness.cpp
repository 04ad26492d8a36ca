#include "search/witness/witness.h"

#include "base/stream.h"
#include "compare/answers.h"
#include "compare/compare.h"
#include "search/answered.h"

namespace judge {
namespace {

struct CheckKind {
  std::string_view name;
  std::vector<Check> (*make)(Worker&, const Dossier&);
  bool runs_programs = false;
};

constexpr CheckKind kCheckKinds[] = {
    {"modulus", checks_of_modulus},       {"words", checks_of_words},
    {"count", checks_of_count},           {"others", checks_of_others, true},
    {"tests", checks_of_tests, true},     {"twin", checks_of_twin, true},
    {"changes", checks_of_changes, true},
};

}  // namespace

std::optional<std::string> Dossier::difference(std::string_view output,
                                               std::string_view answer) const {
  StringStream got(output);
  StringStream wanted(answer);
  const std::optional<Difference> found = compare(got, wanted, comparison);
  return found ? std::optional(found->message) : std::nullopt;
}

bool Dossier::is_passed_by(Worker& worker, Warmed& program) const {
  return std::ranges::all_of(samples, [&](const Sample& one) {
    const auto output = Hearing{worker, *this, one.input, one.answer}.ask(program, one.input);
    return output && !difference(*output, one.answer);
  });
}

std::optional<std::string> Hearing::ask(Warmed& program, std::string_view text,
                                        std::string* errors) const {
  const CaseData data = new_case(*program.plain().problem, text);
  const CapturedRun ran =
      run_and_capture(worker, is_plain ? program.plain() : program.for_run(worker, data), data);
  if (is_failure(ran.result.verdict) || !ran.output) return std::nullopt;
  if (errors != nullptr && ran.result.evidence) *errors = ran.result.evidence->errors.text;
  return content_of(ran.output);
}

Dossier dossier_for(Worker& worker, Warmed& solution, const inputs::Description* description) {
  const Problem& problem = *solution.plain().problem;
  Dossier dossier{solution, description, worker.engine().readings().output_of(problem),
                  problem.comparison};
  if (problem.comparison.is_open) dossier.comparison = as_stated(problem.comparison, dossier.rules);
  dossier.rules.several_answers &= problem.comparison.is_open;
  // Two right outputs may lie on opposite sides of the answer.
  for (auto* tolerance :
       {&dossier.comparison.absolute_tolerance, &dossier.comparison.relative_tolerance}) {
    if (*tolerance) **tolerance *= 2;
  }
  for (const Case* stored : small_samples_of(problem)) {
    const CaseData data = load_case(worker, problem, *stored);
    if (!data.answer) continue;
    lseek(data.answer.get(), 0, SEEK_SET);
    dossier.samples.push_back(
        {content_of(data.input),
         content_of(clean_copy(data.answer.get(), data.answer_name, problem.comparison))});
  }
  return dossier;
}

Witness::Witness(Worker& worker, Dossier dossier, bool only_form) : dossier_(std::move(dossier)) {
  for (const CheckKind& kind : kCheckKinds) {
    if (only_form && kind.runs_programs) continue;
    for (Check& check : kind.make(worker, dossier_)) {
      check.name = kind.name;
      checks_.push_back(std::move(check));
    }
  }
}

std::optional<Objection> Witness::objection_to(Worker& worker, const std::string& input,
                                               const std::string& output) const {
  for (const Check& check : checks_) {
    if (auto objection = check.examine({worker, dossier_, input, output})) return objection;
  }
  return std::nullopt;
}

void Witness::examine(Worker& worker, Trial& trial, const Manner& manner) const {
  const Hearing hearing{worker,        dossier_,     trial.input,
                        *trial.output, manner.plain, manner.check != nullptr};
  // Each check of a slow program takes a run, and together they would outlast the budget.
  const Clock::time_point deadline = after(kSlowSeconds);
  for (const Check& check : checks_) {
    if (hearing.is_retrial ? manner.check != &check : manner.is_timed && Clock::now() > deadline)
      continue;
    std::optional<Objection> objection = check.examine(hearing);
    if (!objection) continue;
    if (check.is_supported && !hearing.is_retrial) {
      trial.suspected_by.push_back(&check);
      continue;
    }
    if (!objection->longer_input.empty()) trial.input = std::move(objection->longer_input);
    objection->check = check.name;
    trial.outcome = Trial::Outcome::Failed;
    trial.result = {
        .verdict = Verdict::WA, .measured = trial.result.measured, .message = objection->message};
    trial.objection = std::move(objection);
    trial.check = &check;
    if (check.is_supported) trial.doubt = Doubt::Check;
    trial.warm = !manner.plain;  // Another program may have run warm.
    return;
  }
}

}  // namespace judge
