#pragma once
// Tries inputs on real programs, warm where that is possible.

#include <atomic>
#include <mutex>

#include "search/evaluator.h"
#include "search/sanitized.h"
#include "search/witness/witness.h"

namespace judge {

/// Safe to use from all lanes at once.
class Tester {
 public:
  /// With `sanitizers`, a C or C++ solution can be run with them too.
  Tester(Engine& engine, const TestedPrograms& programs, bool sanitizers);

  Trial test(Lane lane, std::string input, const Manner& manner, const std::stop_token& stop = {});
  /// The same input in plain runs. If a warm trial ends otherwise in them, all runs are plain from
  /// then on.
  Trial confirm(Lane lane, const Trial& trial, Manner manner);
  void go_plain();
  /// Otherwise it is made on first use.
  void build_sanitized(Lane lane) { sanitized_solution_.build(workers_[lane]); }

  /// From now on, outputs that nothing judges are checked. No test may be running.
  void call_witness(const inputs::Description* description, std::vector<Program> others);
  /// From now on, a failure does not count when the reference shows that it did not expect the
  /// input: its output has a form that no sample's has, or the sanitizers report a fault in it.
  void doubt_reference(const inputs::Description* description) { doubted_ = description; }
  std::span<const Check> checks() const {
    return witness_ ? std::span(witness_->checks()) : std::span<const Check>();
  }

  /// From now on, inputs are judged as `stored` is. No test may be running.
  void judge_like(const Case& stored) { options_ = stored.options; }

  const Contestant& solution() const { return solution_->plain(); }
  const Lanes& lanes() const { return lanes_; }
  Worker& worker(Lane lane) { return workers_[lane]; }

 private:
  CaseData case_for(std::string_view input) const;
  Trial run(Lane lane, std::string input, const Manner& manner, const std::stop_token& stop);
  void sanitize(Lane lane, Trial& trial, const Manner& manner);
  bool is_sound(Lane lane, const Trial& trial);
  bool is_reference_clean(Lane lane, std::string_view input);
  std::string confusion_of_reference(Lane lane, const Trial& trial);

  std::deque<Worker> workers_;
  std::optional<Warmed> solution_;
  std::optional<Warmed> reference_;
  std::optional<Witness> witness_;
  std::shared_ptr<const CaseOptions> options_;  ///< In place of those that a new case has.
  Lanes lanes_;
  std::atomic<std::size_t> busy_lanes_ = 0;
  std::atomic<bool> has_reference_crashed_ = false;

  const inputs::Description* doubted_ = nullptr;
  std::once_flag studied_reference_;
  std::optional<Witness> form_of_answers_;
  bool is_clean_on_samples_ = false;

  bool sanitizers_;
  Sanitized sanitized_solution_;
  Sanitized sanitized_reference_;
  std::atomic<double> sanitizers_lead_ = 0;  ///< Their seconds, less those of all other runs.
};

}  // namespace judge
