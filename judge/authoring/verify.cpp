#include "authoring/verify.h"

#include <limits>
#include <map>
#include <utility>

#include "authoring/described_inputs.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/workspace/groups.h"
#include "run/case_run.h"
#include "run/checker.h"
#include "run/validators.h"

namespace judge {
namespace {

/// What one case showed.
struct Inspection {
  std::vector<Finding> findings;
  std::optional<Digest> identity;  ///< Equal for duplicates; nothing when it could not be read.
};

bool has_checksum(const Case& stored) { return !stored.checksum().empty(); }

class CaseCheck {
 public:
  CaseCheck(Engine& engine, const Problem& problem, Verification& verification)
      : engine_(engine), problem_(problem), findings_(verification.findings), described_(problem) {}

  std::vector<std::size_t> run(const Listener& listener) {
    std::vector<Inspection> inspections(problem_.cases.size());
    const event::Progress progress{problem_.name, 0, inspections.size()};
    engine_.for_each(progress, listener, [&](Worker& worker, std::size_t index) {
      inspections[index] = inspect(worker, problem_.cases[index]);
    });

    std::vector<std::size_t> usable;
    std::map<Digest, const Case*> first_with;
    for (std::size_t index = 0; index < inspections.size(); ++index) {
      const Inspection& inspection = inspections[index];
      findings_.insert(findings_.end(), inspection.findings.begin(), inspection.findings.end());
      if (!inspection.identity) continue;
      usable.push_back(index);
      const Case& stored = problem_.cases[index];
      const Case& first = *first_with.emplace(*inspection.identity, &stored).first->second;
      // A link is a copy that somebody meant.
      if (&first != &stored && !fs::equivalent(first.input, stored.input)) {
        findings_.push_back(
            {Severity::Warning, "duplicate", stored.name, "has the input of " + first.name});
      }
    }
    conclude();
    if (usable.size() == problem_.cases.size()) try_to_fool_checker();
    test_validators();
    return usable;
  }

 private:
  Inspection inspect(Worker& worker, const Case& stored) {
    Inspection inspection;
    CaseData data;
    try {
      // The cache would hide a generator that has changed.
      if (has_checksum(stored)) run_recipe(worker, problem_, stored, memory_file().get());
      data = load_case(worker, problem_, stored);
    } catch (const UserError& error) {
      const std::string message = replace_all(error.what(), stored.input + ": ", "");
      inspection.findings.push_back(
          {Severity::Fault, stored.is_plain() ? "input" : "recipe", stored.name, message});
      return inspection;
    }
    inspection.identity = identity_of(data);
    if (!stored.is_sample && is_outside_groups(problem_, stored.name)) {
      inspection.findings.push_back(
          {Severity::Fault, "group", stored.name,
           "is in no group, so a solution that fails it loses no points. Move it into a group"});
    }
    std::optional<std::string> reason = why_invalid(worker, data);
    if (!reason) reason = why_invalid_as_saved(worker, stored, data);
    if (reason) {
      inspection.findings.push_back({Severity::Fault, "input", stored.name, std::move(*reason)});
    } else if (auto doubt = doubt_about_answer(worker, data)) {
      inspection.findings.push_back({Severity::Warning, "answer", stored.name, std::move(*doubt)});
    }
    return inspection;
  }

  Digest identity_of(const CaseData& data) const {
    Fingerprint identity;
    identity.add(hash_from_start(data.input.get()));
    if (data.options) identity.add_all(data.options->arguments).add_all(data.options->files);
    // A larger subtask often repeats the cases of a smaller one.
    if (problem_.scoring) identity.add(Path(data.name).parent_path().native());
    return identity.digest();
  }

  std::optional<std::string> why_invalid(Worker& worker, const CaseData& data) {
    if (!described_.is_empty()) {
      if (auto reason = described_.why_invalid(data.name, read_whole(data.input.get())))
        return reason;
    }
    return run_validators(worker, problem_, data);
  }

  /// Judging takes a mark and CRLF out of an input. The system that the package is for does not.
  std::optional<std::string> why_invalid_as_saved(Worker& worker, const Case& stored,
                                                  const CaseData& data) const {
    if (!problem_.conventions.validates_saved_bytes || !stored.is_plain()) return {};
    if (fs::file_size(stored.input) == size_of(data.input.get())) return {};
    const auto refusal = run_validators(worker, problem_, as_saved(worker, stored));
    if (!refusal) return {};
    const std::string head = read_head(open_file(stored.input).get(), 3);
    const bool has_mark =
        head == "\xEF\xBB\xBF" || head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
    return fmt::format("has {}. Save it as UTF-8 with LF line ends and no mark. {}",
                       has_mark ? "a byte-order mark" : "CRLF line ends", *refusal);
  }

  CaseData as_saved(Worker& worker, const Case& stored) const {
    const Comparison bytes{.mode = CompareMode::Exact};
    return {.name = stored.name,
            .input = clean_copy(open_file(input_file_of(worker, problem_, stored)).get(),
                                stored.input, bytes),
            .options = stored.options};
  }

  /// What the checker gives to a file as a solution's output.
  Ruling check_as_output(Worker& worker, const CaseData& data, const Fd& file) const {
    const Comparison& comparison = comparison_for(problem_, data.options.get());
    lseek(file.get(), 0, SEEK_SET);
    const Fd output = clean_copy(file.get(), data.name, comparison);
    return try_checker(worker, problem_, data, output.get());
  }

  void try_to_fool_checker() try {
    if (!checker_decides(problem_)) return;
    Worker worker(engine_);
    const std::string name = Path(problem_.checker->path).filename();
    findings_.push_back(checker_can_reject(worker, problem_)
                            ? Finding{Severity::Passed, "checker", "",
                                      name + " rejects an empty or a nonsense output"}
                            : Finding{Severity::Fault, "checker", name,
                                      "accepts both an empty and a nonsense output"});
  } catch (const ToolError& error) {
    findings_.push_back({Severity::Fault, "checker", "", error.what()});
  }

  /// The reference can pass a checker that never reads the answer, however wrong that is.
  std::optional<std::string> doubt_about_answer(Worker& worker, const CaseData& data) const {
    // A package's secret answers may be mere hints for its validator.
    const bool is_output = !problem_.conventions.answers_may_be_hints || data.is_sample;
    if (!problem_.checker || !is_batch(problem_) || !data.answer || !is_output) return {};
    const Ruling ruling = check_as_output(worker, data, data.answer);
    if (ruling.verdict != Verdict::WA) return {};
    return "the checker rejects the stored answer: " + ruling.message;
  }

  bool has_fault(std::string_view check) const {
    return std::ranges::any_of(findings_, [&](const Finding& finding) {
      return finding.severity == Severity::Fault && finding.check == check;
    });
  }

  void conclude() {
    const auto recipes = std::ranges::count_if(problem_.cases, has_checksum);
    if (has_fault("recipe")) return;
    if (recipes > 0) {
      findings_.push_back(
          {Severity::Passed, "recipe", "", count_of(recipes, "checksum") + " confirmed"});
    }
    if (has_fault("input")) return;
    std::vector<std::string> judges;
    if (!described_.is_empty()) judges.emplace_back("input.spec");
    for (const Program& validator : problem_.validators) {
      judges.push_back(Path(validator.path).filename());
    }
    if (judges.empty()) {
      findings_.push_back(
          {Severity::Warning, "input", "",
           fmt::format("not checked: there is no {}", problem_.conventions.input_checks)});
      return;
    }
    const std::string count = count_of(problem_.cases.size(), "input");
    const auto is_open = [](const Gap& gap) {
      return gap.part == Gap::Part::Validators && !gap.is_allowed;
    };
    findings_.push_back(
        std::ranges::any_of(problem_.gaps, is_open)
            ? Finding{Severity::Warning, "input", "",
                      fmt::format("{} checked only by {}", count, join(judges, " and "))}
            : Finding{Severity::Passed, "input", "",
                      fmt::format("all valid by {} ({})", join(judges, " and "), count)});
    for (const std::string& bound : described_.unreached_bounds()) {
      findings_.push_back({Severity::Warning, "bounds", "", "no case reaches " + bound});
    }
  }

  /// How the validators fail one of the package's tests of them; empty when they pass.
  std::string failure_of(Worker& worker, const ValidatorTest& test) const {
    if (!test.output) {
      CaseData data = as_saved(worker, test.data);
      if (!problem_.conventions.validates_saved_bytes) {
        data.input = clean_copy(open_file(test.data.input).get(), test.data.input, {});
      }
      const auto refusal = run_validators(worker, problem_, data);
      if (test.expected == Verdict::AC) return refusal.value_or("");
      return refusal ? "" : "every input validator accepts it";
    }
    const CaseData data = load_case(worker, problem_, test.data);
    const auto refusal = test.checks_input ? run_validators(worker, problem_, data) : std::nullopt;
    if (refusal) return *refusal;
    Ruling ruling{Verdict::AC};
    if (problem_.checker) {
      ruling = check_as_output(worker, data, memory_file(*test.output));
    } else {
      StringStream output(*test.output);
      if (auto difference = difference_from_answer(output, problem_, data))
        ruling = {Verdict::WA, difference->message};
    }
    if (ruling.verdict == test.expected) return {};
    return fmt::format("its output is {}, but must be {}. {}", name_of(ruling.verdict),
                       name_of(test.expected), ruling.message);
  }

  void test_validators() {
    const std::vector<ValidatorTest>& tests = problem_.validator_tests;
    if (tests.empty()) return;
    std::vector<std::string> failures(tests.size());
    engine_.for_each(tests.size(), [&](Worker& worker, std::size_t index) {
      failures[index] = trim(failure_of(worker, tests[index]));
    });
    for (std::size_t index = 0; index < tests.size(); ++index) {
      if (failures[index].empty()) continue;
      findings_.push_back({Severity::Fault, "validator", tests[index].data.name, failures[index]});
    }
    if (has_fault("validator")) return;
    findings_.push_back(
        {Severity::Passed, "validator", "", count_of(tests.size(), "test") + " passed"});
  }

  Engine& engine_;
  const Problem& problem_;
  std::vector<Finding>& findings_;
  DescribedInputs described_;
};

void verify_answers(const Problem& problem, const SubmissionResult* reference,
                    std::vector<Finding>& findings) {
  const std::size_t before = findings.size();
  for (const Case& stored : problem.cases) {
    if (!stored.answer.empty() || stored.answer_rule || !problem.answers_origin.empty() ||
        problem.checker || problem.interactor())
      continue;
    findings.push_back({Severity::Fault, "answer", stored.name, "has no answer"});
  }
  if (reference == nullptr) {
    if (problem.reference) return;
    findings.push_back(
        {Severity::Warning, "answer", "", "not checked: there is no reference solution"});
    return;
  }
  for (const CaseResult& result : reference->cases) {
    if (result.verdict != Verdict::WA) continue;
    findings.push_back(
        {Severity::Fault, "answer", result.name, "the reference disagrees: " + result.message});
  }
  if (findings.size() == before && reference->verdict == Verdict::AC &&
      reference->cases.size() == problem.cases.size()) {
    findings.push_back({Severity::Passed, "answer", "", "all agree with " + reference->source});
  }
}

std::string why_unexpected(const SubmissionResult& result) {
  std::string start =
      fmt::format("is {}, expected {}", name_of(result.verdict), name_of(result.expected));
  const auto failure = std::ranges::find_if(result.cases, is_failure, &CaseResult::verdict);
  if (!result.message.empty()) return start + ": " + result.message;
  if (failure == result.cases.end()) return start;
  return fmt::format("{}: {}: {}", start, failure->name, failure->message);
}

bool can_be_broken(const Requirement& requirement, const Problem& problem) {
  const auto excludes_something = [](VerdictSet verdicts) {
    using enum Verdict;
    return !verdicts.empty() && !(verdicts.contains(AC) && verdicts.contains(WA) &&
                                  verdicts.contains(TLE) && verdicts.contains(RE));
  };
  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  const double most =
      problem.scoring ? problem.scoring->max_score.value_or(kUnbounded) : kUnbounded;
  const auto& range = requirement.score;
  return excludes_something(requirement.permitted) || excludes_something(requirement.required) ||
         excludes_something(requirement.overall) || !requirement.message.empty() ||
         (range && (most == kUnbounded || range->first > 0 || range->second < most));
}

void verify_expectations(const Problem& problem, std::vector<Finding>& findings) {
  for (const Solution& solution : problem.solutions) {
    const Expectation& expectation = solution.expectation;
    const auto binds = [&](const Requirement& one) { return can_be_broken(one, problem); };
    if (expectation.credit != Credit::Any || std::ranges::any_of(expectation.requirements, binds))
      continue;
    findings.push_back({Severity::Fault, "solution", from_here(solution.program.path),
                        "every result is as expected of it. Say what it must get"});
  }
}

/// "3 on all 40 cases, slow.py on 7"
std::string cases_seen(const Problem& problem,
                       const std::vector<const SubmissionResult*>& results) {
  std::vector<std::string> parts;
  for (const SubmissionResult* result : results) {
    const auto ran = std::ranges::count_if(result->cases, [](const CaseResult& one) {
      return one.measured || one.verdict != Verdict::SKIP;
    });
    if (std::cmp_less(ran, problem.cases.size()))
      parts.push_back(fmt::format("{} on {}", Path(result->source).filename().native(), ran));
  }
  const std::size_t whole = results.size() - parts.size();
  return fmt::format("{} ran on {}{}{}", whole, count_of(problem.cases.size(), "case"),
                     parts.empty() ? "" : ", ", some_of(parts));
}

}  // namespace

std::vector<std::size_t> verify_cases(Engine& engine, const Problem& problem,
                                      Verification& verification, const Listener& listener) {
  return CaseCheck(engine, problem, verification).run(listener);
}

void verify_results(const Problem& problem, const std::vector<const SubmissionResult*>& results,
                    const SubmissionResult* reference, Verification& verification) {
  std::vector<Finding>& findings = verification.findings;
  verify_answers(problem, reference, findings);
  verify_expectations(problem, findings);
  const std::size_t before = findings.size();
  for (const SubmissionResult* result : results) {
    if (!result->ok)
      findings.push_back({Severity::Fault, "solution", result->source, why_unexpected(*result)});
    if (result->ok && result->expected == Expected::NotAC && result->verdict == Verdict::AC &&
        !result->max_score) {
      findings.push_back({Severity::Fault, "solution", result->source,
                          "is to lose points, but the problem states no full score"});
    }
  }
  if (findings.size() == before && !results.empty()) {
    findings.push_back(
        {Severity::Passed, "solution", "",
         fmt::format("{} as expected: {}", results.size(), cases_seen(problem, results))});
  }
}

}  // namespace judge
