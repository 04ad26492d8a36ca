#include "search/tester.h"

#include "base/text.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// For this long, half of the lanes run their two programs side by side. That keeps the cores as
/// busy with half of the runtimes, and most searches are over by then.
constexpr double kFewRuntimesSeconds = 2;

}  // namespace

Tester::Tester(Engine& engine, const TestedPrograms& programs, bool sanitizers)
    : workers_(workers_of(engine)),
      lanes_{workers_.size()},
      sanitizers_(sanitizers),
      sanitized_solution_(sanitizers ? &programs.solution : nullptr),
      sanitized_reference_(sanitizers ? programs.reference : nullptr) {
  engine.for_each(programs.reference != nullptr ? 2 : 1, [&](Worker& starter, std::size_t i) {
    (i == 0 ? solution_ : reference_)
        .emplace(starter, i == 0 ? programs.solution : *programs.reference);
  });
  if (reference_ && reference_->is_slow_to_warm() && solution_->is_slow_to_warm()) {
    lanes_.early = (lanes_.count + 1) / 2;
    lanes_.all_from = after(kFewRuntimesSeconds);
  }
}

Trial Tester::test(Lane lane, std::string input, const Manner& manner,
                   const std::stop_token& stop) {
  const Clock::time_point start = Clock::now();
  ++busy_lanes_;
  Trial trial = run(lane, std::move(input), manner, stop);
  --busy_lanes_;
  // A warm Java program is also charged for the memory of earlier runs.
  if (trial.warm && trial.result.verdict == Verdict::MLE && !stop.stop_requested()) {
    trial.warm = false;
    return confirm(lane, trial, manner);
  }
  const bool crashed =
      trial.outcome == Unanswered && !trial.reference_too_slow && !manner.oversized;
  if (trial.warm && crashed && !has_reference_crashed_.exchange(true))
    return confirm(lane, trial, manner);
  if (doubted_ != nullptr && trial.outcome == Failed && trial.expected) {
    if (std::string confusion = confusion_of_reference(lane, trial); !confusion.empty())
      return {Unanswered, {.message = std::move(confusion)}, std::move(trial.input)};
  }
  if (witness_ && trial.outcome == Passed && trial.output && !stop.stop_requested() &&
      (manner.check != nullptr || manner.examines)) {
    witness_->examine(workers_[lane], trial, manner);
    const auto is_invalid = [&](const std::string& text) {
      return is_refused(workers_[lane], *solution().problem, case_for(text), trial);
    };
    if (trial.objection && !is_invalid(trial.input) && trial.objection->other_input)
      is_invalid(*trial.objection->other_input);
  }
  sanitizers_lead_ -= seconds_since(start);
  if (trial.outcome == Passed &&
      manner.sanitize >= (trial.compared ? Manner::Sanitize::Always : Manner::Sanitize::Uncompared))
    sanitize(lane, trial, manner);
  return trial;
}

Trial Tester::confirm(Lane lane, const Trial& trial, Manner manner) {
  manner.plain = true;
  // A plain run takes longer than the warm one did.
  if (!manner.alone) manner.reference_cpu_ms = Manner::kNoLimit;
  Trial plain = test(lane, trial.input, manner);
  if (trial.warm && plain.outcome != trial.outcome) go_plain();
  return plain;
}

void Tester::call_witness(const inputs::Description* description, std::vector<Program> others) {
  Dossier dossier = dossier_for(workers_[0], *solution_, description);
  dossier.others = std::move(others);
  dossier.may_rebuild = sanitizers_;
  if (!dossier.rules.interactive) witness_.emplace(workers_[0], std::move(dossier));
}

void Tester::go_plain() {
  solution_->go_plain();
  if (reference_) reference_->go_plain();
}

CaseData Tester::case_for(std::string_view input) const {
  CaseData data = new_case(*solution().problem, input);
  if (options_) data.options = options_;
  return data;
}

Trial Tester::run(Lane lane, std::string input, const Manner& manner, const std::stop_token& stop) {
  CaseData data = case_for(input);
  bool warm = false;
  const auto copy_of = [&](Warmed& program, double cpu_ms) {
    const Contestant& chosen =
        manner.plain ? program.plain() : program.for_run(workers_[lane], data);
    warm |= &chosen != &program.plain();
    return stopped_at(chosen, cpu_ms);
  };
  const Contestant tested = copy_of(*solution_, manner.solution_cpu_ms);
  const auto try_with = [&](const Contestant* reference, bool judge_output) {
    const bool has_spare_core = 2 * busy_lanes_ <= lanes_.count;
    Trial trial = try_input(workers_[lane], {tested, reference, judge_output, has_spare_core}, data,
                            std::move(input), stop);
    trial.warm = warm;
    return trial;
  };
  if (!reference_) return try_with(nullptr, /*judge_output=*/!witness_);

  Trial compared;
  if (manner.compare) {
    const Contestant reference = copy_of(*reference_, manner.reference_cpu_ms);
    compared = try_with(&reference, /*judge_output=*/true);
    if (manner.oversized && compared.outcome == Failed &&
        (compared.result.verdict != Verdict::WA || !is_sound(lane, compared))) {
      compared.outcome = Unanswered;
      compared.expected.reset();
      // This keeps the search from still larger inputs.
      compared.reference_too_slow = compared.result.verdict != Verdict::RE;
    }
    if (!compared.reference_too_slow || !manner.alone || stop.stop_requested()) return compared;
    input = std::move(compared.input);
  }
  Trial alone = try_with(nullptr, /*judge_output=*/false);
  alone.reference_too_slow = compared.reference_too_slow;
  alone.cpu_ms += compared.cpu_ms;
  return alone;
}

bool Tester::is_reference_clean(Lane lane, std::string_view input) {
  return !reference_->plain().build.language->is_c_family() ||
         sanitized_reference_.fault(workers_[lane], case_for(input)) == "";
}

/// A right program in C or C++ writes past its arrays on an input that is too large, and may then
/// print anything. The one fault that counts is a number that overflows in the solution.
bool Tester::is_sound(Lane lane, const Trial& trial) {
  if (!is_reference_clean(lane, trial.input)) return false;
  if (!solution().build.language->is_c_family()) return true;
  const auto fault = sanitized_solution_.fault(workers_[lane], case_for(trial.input), trial.result);
  return fault && (fault->empty() || contains(*fault, "signed integer overflow"));
}

std::string Tester::confusion_of_reference(Lane lane, const Trial& trial) {
  std::call_once(studied_reference_, [&] {
    form_of_answers_.emplace(workers_[lane], dossier_for(workers_[lane], *reference_, doubted_),
                             true);
    const std::vector<Sample>& samples = form_of_answers_->dossier().samples;
    is_clean_on_samples_ =
        !samples.empty() && std::ranges::all_of(samples, [&](const Sample& sample) {
          return is_reference_clean(lane, sample.input);
        });
  });
  if (auto objection = form_of_answers_->objection_to(workers_[lane], trial.input, *trial.expected))
    return objection->message;
  return is_clean_on_samples_ && !is_reference_clean(lane, trial.input)
             ? "the sanitizers report a fault in it"
             : "";
}

void Tester::sanitize(Lane lane, Trial& trial, const Manner& manner) {
  // They would take nine tenths of the time. Large inputs are few, and overflow most often.
  const bool must_wait =
      manner.is_timed && sanitizers_lead_ > kSlowSeconds && trial.input.size() <= kSmallInputBytes;
  if (must_wait || trial.result.measured->cpu_ms > Sanitized::kMostMs / 5 ||
      !sanitized_solution_.build(workers_[lane]))
    return;
  const Clock::time_point start = Clock::now();
  const CaseData data = case_for(trial.input);
  std::string fault = *sanitized_solution_.fault(workers_[lane], data, trial.result);
  sanitizers_lead_ += seconds_since(start);
  trial.sanitized = true;
  if (fault.empty() || is_refused(workers_[lane], *solution().problem, data, trial)) return;
  trial.outcome = Failed;
  trial.doubt = Doubt::Sanitizers;
  trial.result.verdict = Verdict::RE;
  trial.result.message =
      "the sanitizers report a fault. Without them it may give a wrong answer or crash.";
  trial.result.diagnosis = std::move(fault);
}

}  // namespace judge
