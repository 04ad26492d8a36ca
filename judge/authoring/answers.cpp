#include "authoring/answers.h"

#include "base/error.h"
#include "formats/cases/case_files.h"
#include "run/case_run.h"
#include "run/checker.h"

namespace judge {
namespace {

using enum Verdict;

bool keeps_answer(Worker& worker, const Problem& problem, const CaseData& data, const Fd& output) {
  if (!data.answer) return false;
  lseek(output.get(), 0, SEEK_SET);
  FdStream printed(output.get());
  if (!difference_from_answer(printed, problem, data)) return true;
  // A package's answer may be a hint for its validator, which no output could replace.
  return problem.conventions.answers_may_be_hints && problem.checker &&
         try_checker(worker, problem, data, output.get()).verdict == AC;
}

/// Writes the case's new answer to `staged`, if it needs one. Returns why it cannot have one.
std::string stage_answer(Worker& worker, const Contestant& reference, const Case& stored,
                         const Path& staged) {
  const Problem& problem = *reference.problem;
  // An answer that is made in the cache follows the reference by itself.
  if (stored.answer.empty() && !problem.answers_origin.empty()) return {};
  CaseData data = load_case(worker, problem, stored);
  const auto [result, output] = run_and_capture(worker, reference, data);
  if (is_failure(result.verdict)) {
    return fmt::format("the reference is {}: {}", name_of(result.verdict), result.message);
  }
  if (keeps_answer(worker, problem, data, output)) return {};
  data.answer = create_file(staged);
  copy_from_start(output.get(), data.answer.get());
  if (!problem.checker) return {};
  const Ruling ruling = try_checker(worker, problem, data, output.get());
  return ruling.verdict == AC ? "" : "the checker does not accept the reference: " + ruling.message;
}

void replace_answer(const Case& stored, const Path& staged) {
  const Path target =
      stored.answer.empty() ? Path(stored.input).replace_extension(".ans") : Path(stored.answer);
  if (fs::is_symlink(target) && hash_file(target) == hash_file(staged)) return;
  AtomicFile file(target);
  copy_from_start(open_file(staged).get(), file.fd());
  file.commit(stored.answer.empty() ? Overwrite::No : Overwrite::Yes);
}

}  // namespace

void update_answers(Engine& engine, const Problem& problem, const LimitOverrides& limits,
                    Verification& verification, const Listener& listener) {
  std::vector<Finding>& findings = verification.findings;
  const Contestant reference = [&] {
    Worker worker(engine);
    return build_contestant(worker, problem, *problem.reference, {}, limits);
  }();
  if (!reference.compiled()) {
    findings.push_back({Severity::Fault, "answer", "", "the reference does not compile"});
    return;
  }

  const std::vector<Case>& cases = problem.cases;
  const TemporaryFolder staging(engine.cache().part("tmp"));
  const auto staged = [&](std::size_t index) { return staging.path() / std::to_string(index); };
  std::vector<std::string> failures(cases.size());
  engine.for_each({problem.name, 0, cases.size()}, listener,
                  [&](Worker& worker, std::size_t index) {
                    failures[index] = stage_answer(worker, reference, cases[index], staged(index));
                  });

  const std::size_t before = findings.size();
  std::vector<std::size_t> changed;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!failures[index].empty()) {
      findings.push_back({Severity::Fault, "answer", cases[index].name, failures[index]});
    } else if (fs::exists(staged(index))) {
      changed.push_back(index);
    }
  }
  if (findings.size() > before) return;

  // Links come last: by then most of them lead to their new answer, and can stay.
  for (const bool links : {false, true}) {
    for (const std::size_t index : changed) {
      if (fs::is_symlink(cases[index].answer) == links) replace_answer(cases[index], staged(index));
    }
  }
  for (const std::size_t index : changed) {
    const Case& stored = cases[index];
    verification.updated.push_back(stored.name);
    if (!stored.is_sample || stored.answer.empty()) continue;
    findings.push_back({Severity::Warning, "answer", stored.name,
                        "a sample's answer has changed; compare it with the statement"});
  }
}

}  // namespace judge
