#include "search/tester.h"

#include "base/text.h"
#include "run/diagnosis.h"
#include "run/warm/warm.h"

namespace judge {
namespace {

using enum Trial::Outcome;

/// After this many warm failures that a plain run did not repeat, all runs are plain. After this
/// many warm crashes of the reference that it did repeat, further ones are believed.
constexpr int kEnoughEvidence = 3;
/// Sanitizers and the checked library can make a run a hundred times slower.
constexpr double kMostSanitizedMs = 500;
constexpr double kLeastSanitizerSlowdown = 5;
/// For this long, half of the lanes run their two programs side by side. That keeps the cores as
/// busy with half of the runtimes, and most searches are over by then.
constexpr double kFewRuntimesSeconds = 2;

/// Adds one to a count for as long as it lives.
class Counted {
 public:
  explicit Counted(std::atomic<std::size_t>& count) : count_(count) { ++count_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --count_; }

 private:
  std::atomic<std::size_t>& count_;
};

}  // namespace

Tester::Tester(Engine& engine, const TestedPrograms& programs, bool sanitizers)
    : workers_(workers_of(engine)),
      plain_(programs),
      warm_solution_(warmed(workers_[0], programs.solution)),
      lanes_{workers_.size()},
      sanitizers_(sanitizers) {
  if (programs.reference != nullptr) warm_reference_ = warmed(workers_[0], *programs.reference);
  if (warm_reference_ && is_slow_to_warm(*warm_reference_) && is_slow_to_warm(warm_solution_)) {
    lanes_.early = (lanes_.count + 1) / 2;
    lanes_.all_from = after(kFewRuntimesSeconds);
  }
}

Trial Tester::test(Lane lane, std::string input, const Manner& manner,
                   const std::stop_token& stop) {
  const Counted busy(busy_lanes_);
  const bool warm = manner.starts != Manner::Starts::Plain && unconfirmed_ < kEnoughEvidence &&
                    (runs_warm() || (warm_reference_ && !warm_reference_->request.server.empty()));
  Trial trial = run(lane, warm, std::move(input), manner, stop);
  const bool crashed =
      trial.outcome == Unanswered && !trial.reference_too_slow && !manner.oversized;
  trial.unconfirmed = warm && trial.outcome == Failed;
  const bool waits =
      manner.starts == Manner::Starts::Warm ||
      (manner.starts == Manner::Starts::Deferred && trial.result.verdict == Verdict::WA);
  if (warm && !waits && !stop.stop_requested() &&
      (trial.outcome == Failed || (crashed && reference_crashes_ < kEnoughEvidence))) {
    Manner again = manner;
    again.compare &= !trial.reference_too_slow;
    Trial plain = run(lane, false, trial.input, again, stop);
    plain.reference_too_slow |= trial.reference_too_slow;
    if (plain.outcome != trial.outcome)
      ++unconfirmed_;
    else if (crashed)
      ++reference_crashes_;
    trial = std::move(plain);
  }
  if (trial.outcome == Passed &&
      manner.sanitize >= (trial.compared ? Manner::Sanitize::Always : Manner::Sanitize::Uncompared))
    sanitize(lane, trial);
  return trial;
}

Trial Tester::run(Lane lane, bool warm, std::string input, const Manner& manner,
                  const std::stop_token& stop) {
  Contestant solution = warm ? warm_solution_ : plain_.solution;
  Budget& budget = solution.request.budget;
  budget.cpu_ms = std::min(budget.cpu_ms, manner.solution_cpu_ms);
  const bool has_spare_core = 2 * busy_lanes_ <= lanes_.count;
  const auto try_with = [&](const Contestant* reference, bool judge_output) {
    return try_input(workers_[lane],
                     {solution, reference, judge_output, plain_.options, has_spare_core},
                     std::move(input), stop);
  };
  if (plain_.reference == nullptr) return try_with(nullptr, /*judge_output=*/true);

  Trial compared;
  if (manner.compare) {
    Contestant reference = warm ? *warm_reference_ : *plain_.reference;
    reference.request.budget.cpu_ms =
        std::min(reference.request.budget.cpu_ms, manner.reference_cpu_ms);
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

const Contestant* Tester::build_of(Lane lane, const Contestant& program, DebugBuild& debug) {
  std::call_once(debug.once, [&] {
    if (sanitizers_) debug.build = debug_build_of(workers_[lane], program);
    if (debug.build) debug.build->request.budget.cpu_ms = kMostSanitizedMs;
  });
  return debug.build ? &*debug.build : nullptr;
}

const Contestant* Tester::sanitized(Lane lane) {
  return build_of(lane, plain_.solution, debug_solution_);
}

/// A right program in C or C++ writes past its arrays on an input that is too large, and may then
/// print anything. The one fault that counts is a number that overflows in the solution.
bool Tester::is_sound(Lane lane, const Trial& trial) {
  CaseData data = new_case(*plain_.solution.problem, trial.input);
  data.options = trial.options;
  const auto fault_of = [&](const Contestant& program, DebugBuild& debug) -> std::string {
    if (!program.build.language->is_c_family()) return "";
    const Contestant* const build = build_of(lane, program, debug);
    return build != nullptr ? diagnose_run(workers_[lane], *build, data, trial.result) : "unknown";
  };
  const std::string fault = fault_of(plain_.solution, debug_solution_);
  return (fault.empty() || contains(fault, "signed integer overflow")) &&
         fault_of(*plain_.reference, debug_reference_).empty();
}

void Tester::sanitize(Lane lane, Trial& trial) {
  if (trial.result.measured->cpu_ms * kLeastSanitizerSlowdown > kMostSanitizedMs) return;
  const Contestant* const build = sanitized(lane);
  if (build == nullptr) return;
  CaseData data = new_case(*build->problem, trial.input);
  data.options = trial.options;
  std::string fault = diagnose_run(workers_[lane], *build, data, trial.result);
  trial.sanitized = true;
  if (fault.empty() || is_refused(workers_[lane], *build->problem, data, trial)) return;
  trial.outcome = Failed;
  trial.result.verdict = Verdict::RE;
  trial.result.message =
      "the sanitizers report a fault. Without them it may give a wrong answer or crash.";
  trial.result.diagnosis = std::move(fault);
}

}  // namespace judge
