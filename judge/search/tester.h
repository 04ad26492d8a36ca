#pragma once
// Tries inputs on real programs: warm where that is possible, and with a plain run to confirm a
// failure.

#include <atomic>
#include <mutex>

#include "search/evaluator.h"

namespace judge {

/// Safe to use from all lanes at once.
class Tester {
 public:
  /// With `sanitizers`, a C or C++ solution can be run with them too.
  Tester(Engine& engine, const TestedPrograms& programs, bool sanitizers);

  Trial test(Lane lane, std::string input, const Manner& manner, const std::stop_token& stop = {});
  /// The build with sanitizers, which is made on first use. Null when there is none.
  const Contestant* sanitized(Lane lane);

  /// From now on, inputs are judged as `stored` is. No test may be running.
  void judge_like(const Case& stored) { plain_.options = stored.options; }

  bool runs_warm() const { return !warm_solution_.request.server.empty(); }
  const Contestant& solution() const { return plain_.solution; }
  const Lanes& lanes() const { return lanes_; }
  Worker& worker(Lane lane) { return workers_[lane]; }

 private:
  Trial run(Lane lane, bool warm, std::string input, const Manner& manner,
            const std::stop_token& stop);
  void sanitize(Lane lane, Trial& trial);
  bool is_sound(Lane lane, const Trial& trial);

  /// A build with sanitizers, which is made on first use.
  struct DebugBuild {
    std::once_flag once;
    std::optional<Contestant> build;
  };
  const Contestant* build_of(Lane lane, const Contestant& program, DebugBuild& debug);

  std::deque<Worker> workers_;
  TestedPrograms plain_;
  Contestant warm_solution_;
  std::optional<Contestant> warm_reference_;
  Lanes lanes_;
  std::atomic<std::size_t> busy_lanes_ = 0;
  std::atomic<int> unconfirmed_ = 0;
  std::atomic<int> reference_crashes_ = 0;

  bool sanitizers_;
  DebugBuild debug_solution_;
  DebugBuild debug_reference_;
};

}  // namespace judge
