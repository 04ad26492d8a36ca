#include "search/reduce.h"

#include <condition_variable>
#include <thread>

#include "base/text.h"

namespace judge {
namespace {

/// Requests a stop of `source` at `time`, or when the thread is destroyed.
std::jthread stop_at(Clock::time_point time, std::stop_source& source) {
  return std::jthread([time, &source](const std::stop_token& destroyed) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, destroyed, time, [] { return false; });
    source.request_stop();
  });
}

}  // namespace

bool fails_alike(const CaseResult& a, const CaseResult& b) {
  if (a.verdict != Verdict::RE || b.verdict != Verdict::RE) return a.verdict == b.verdict;
  return a.measured->signal == b.measured->signal &&
         (a.measured->signal != 0 || a.measured->exit_code == b.measured->exit_code);
}

Reduced reduce(const inputs::Description& description, const Objective& objective, Trial failed,
               const Lanes& lanes, const inputs::ShrinkBudget& budget, const Listener& listener) {
  const auto is_late = [&] { return Clock::now() >= budget.deadline; };
  std::stop_source late;
  const std::jthread timer = stop_at(budget.deadline, late);
  const std::string start = failed.input;
  std::size_t values = inputs::count_values(description, start);
  std::size_t tries = 0;
  Trial latest;
  const auto first_failing = [&](std::size_t count, const inputs::Candidates& candidates) {
    std::optional<std::size_t> found;
    const auto next = [&](std::size_t index) -> Job {
      if (index == count || is_late()) return {};
      return [&, index](Lane lane, const std::stop_token& stop) {
        std::optional<std::string> input = candidates(index);
        if (!input) return Trial();
        std::stop_source either;
        const auto pass_on = [&] { either.request_stop(); };
        const std::stop_callback on_stop(stop, pass_on);
        const std::stop_callback on_deadline(late.get_token(), pass_on);
        Trial trial = objective(lane, std::move(*input), either.get_token());
        // A run may have been stopped at the deadline, and then tells nothing.
        return is_late() ? Trial() : trial;
      };
    };
    Lanes needed = lanes;
    needed.count = std::min(lanes.count, count);
    evaluate(needed, next, [&](std::size_t index, Trial trial) {
      if (trial.outcome == Trial::Outcome::Skipped) return true;
      listener(
          event::Progress{"shrinking · " + count_of(values, "value"), ++tries, 0, "candidate"});
      if (trial.outcome != Trial::Outcome::Failed || !fails_alike(failed.result, trial.result))
        return true;
      found = index;
      latest = std::move(trial);
      return false;
    });
    return found;
  };
  const inputs::Shrunk shrunk =
      inputs::shrink(description, start, first_failing, budget, [&](const std::string& input) {
        values = inputs::count_values(description, input);
        failed = std::move(latest);
      });
  return {std::move(failed), shrunk.tries, shrunk.out_of_budget};
}

}  // namespace judge
