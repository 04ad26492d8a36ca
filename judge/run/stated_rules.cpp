#include "run/stated_rules.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "compare/answers.h"
#include "inputs/lookup/description_of.h"
#include "run/readings.h"

namespace judge {
namespace {

/// An output is kept so far while it matches, and so far once it has differed.
constexpr std::size_t kKeptWhileEqual = 256 * kKiB;
constexpr std::size_t kKeptOnceDifferent = 4 * kMiB;

/// Remembers what is read through it, unless that is too much.
class Remembered : public Stream {
 public:
  explicit Remembered(Stream& source) : source_(source) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = source_.read(buffer);
    if (text_ && text_->size() + count > room_) text_.reset();
    if (text_) text_->append(buffer.data(), count);
    return count;
  }

  /// Reads on to the end. Nothing when it was too much.
  const std::optional<std::string>& whole() {
    room_ = kKeptOnceDifferent;
    for (char block[16 * kKiB]; text_ && read(block) > 0;) {
    }
    return text_;
  }

 private:
  Stream& source_;
  std::size_t room_ = kKeptWhileEqual;
  std::optional<std::string> text_ = "";
};

std::optional<std::string> whole_answer(const CaseData& data) {
  if (size_of(data.answer.get()) > kKeptOnceDifferent) return std::nullopt;
  return read_whole(clean_copy(data.answer.get(), data.answer_name, {}).get());
}

/// "any letter case and an error of 1e-06"; empty when the statement allows neither.
std::string freedoms_of(const OutputRules& rules) {
  std::vector<std::string> freedoms;
  if (rules.ignore_case) freedoms.emplace_back("any letter case");
  if (rules.tolerance) freedoms.push_back(fmt::format("an error of {}", *rules.tolerance));
  return join(freedoms, " and ");
}

Ruling undecided(const std::string& difference) {
  return {.verdict = Verdict::SKIP,
          .message = "undecided, as the statement allows several answers\n" + difference,
          .undecided = true};
}

/// For an output that differs even by the statement's rules.
Ruling rule_on_difference(const Attempt& attempt, Remembered& kept, const OutputRules& rules,
                          std::string message) {
  const std::optional<std::string>& output = kept.whole();
  lseek(attempt.data.answer.get(), 0, SEEK_SET);
  const std::optional<std::string> answer = output ? whole_answer(attempt.data) : std::nullopt;
  if (rules.several_answers) {
    if (!answer) return undecided(message);
    const std::size_t tests =
        rules.has_tests ? leading_count(head_of(attempt.data.input.get()).text) : 1;
    const std::optional<std::string> reason = contradiction(*output, *answer, tests, rules);
    return reason ? Ruling{Verdict::WA, *reason} : undecided(message);
  }
  std::string remark = rules.fault.empty() ? "" : "The statement was not read: " + rules.fault;
  if (rules.tolerance) remark = fmt::format("The statement allows {}.", freedoms_of(rules));
  if (remark.empty() && answer) remark = hint_for_near_miss(*output, *answer);
  if (!remark.empty()) message += "\n" + remark;
  return {Verdict::WA, std::move(message)};
}

}  // namespace

Ruling compare_with_answer(Attempt& attempt, Stream& output) {
  const Problem& problem = *attempt.contestant.problem;
  const Comparison& own = comparison_for(problem, attempt.data.options.get());
  const bool is_open = own.is_open && own.mode != CompareMode::Value;
  const OutputRules* rules = nullptr;
  const auto read_rules = [&] {
    rules = &attempt.worker.engine().readings().output_of(problem);
    return as_stated(own, *rules);
  };
  Remembered kept(output);
  std::optional<Difference> difference =
      is_open ? difference_from_answer(kept, problem, attempt.data, read_rules)
              : difference_from_answer(output, problem, attempt.data);
  if (!difference)
    return {Verdict::AC, rules == nullptr ? "" : "the statement allows " + freedoms_of(*rules)};
  attempt.evidence.expected = std::move(difference->expected);
  attempt.evidence.output = std::move(difference->output);
  if (difference->undecided) return undecided(difference->message);
  if (!is_open) return {Verdict::WA, std::move(difference->message)};
  if (rules == nullptr) read_rules();
  return rule_on_difference(attempt, kept, *rules, std::move(difference->message));
}

Ruling ruling_on_dialogue(const Problem& problem) {
  if (!is_batch(problem))
    return {Verdict::SKIP, "it is the statement's dialogue, not an input for the interactor"};
  return {.verdict = Verdict::SKIP, .message = kUndecidedDialogue, .undecided = true};
}

bool failed_on_dialogue(const Attempt& attempt, Verdict verdict) {
  const Problem& problem = *attempt.contestant.problem;
  if (!is_failure(verdict) || attempt.only_captures) return false;
  if (attempt.data.is_dialogue) return true;
  if (!problem.comparison.is_open || problem.statement.empty() || problem.checker) return false;
  const OutputRules& rules = attempt.worker.engine().readings().output_of(problem);
  if (!rules.interactive || is_batch(problem)) return rules.interactive;
  // A statement with no section on hacks may show the hidden input itself as its sample.
  return (verdict == Verdict::JE || !rules.hidden_input.empty()) &&
         is_sample_of(rules, head_of(attempt.data.input.get()).text);
}

Allowance allowance_as_stated(Allowance allowance, const Problem& problem) {
  const bool gives_nothing = allowance.time_factor == 1 && allowance.extra_seconds == 0 &&
                             allowance.memory_factor == 1 && allowance.extra_mib == 0;
  if (problem.statement.empty() || gives_nothing) return allowance;
  std::string statement;
  try {
    statement = read_statement_text(problem.statement);
  } catch (const UserError&) {
    return allowance;
  }
  // Baekjoon writes these after the limits.
  if (contains(statement, "추가 시간 없음")) {
    allowance.time_factor = 1;
    allowance.extra_seconds = 0;
  }
  if (contains(statement, "추가 메모리 없음")) {
    allowance.memory_factor = 1;
    allowance.extra_mib = 0;
  }
  return allowance;
}

}  // namespace judge
