#include "authoring/strengthen/suspects.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/interrupt.h"

namespace judge {
namespace {

/// The suspects take this many inputs in the first round, and half as many more in each later one.
constexpr std::size_t kFirstRound = 16;

}  // namespace

std::optional<CaseResult> Suspect::failure_on(Worker& worker, const Probe& probe) const {
  const Contestant& plain = (is_mutant() ? *built->program : *program).plain();
  const Problem& problem = *plain.problem;
  const CaseData data = probe.data(worker, problem);
  CaseResult result;
  if (is_mutant()) {
    result = built->run(worker, data, probe.cpu_ms);
  } else {
    // A warm run would leave the runtime's start out of a time that matters.
    const Contestant& first = probe.is_quick ? program->for_run(worker, data) : plain;
    result = run_case(worker, first, data);
    if (&first != &plain ? is_rejected(problem, result) : is_borderline(result, plain.limits)) {
      result = run_case(worker, plain, data);
      if (!is_rejected(problem, result)) program->go_plain();
    }
  }
  if (result.verdict == Verdict::JE) {
    result.message += is_mutant()
                          ? fmt::format(" (on the output of a mutant with \"{}\" in line {})",
                                        built->mutant.after, built->mutant.line)
                          : fmt::format(" (on the output of {})", plain.program.path);
  }
  throw_if_judge_failed(result);
  return is_rejected(problem, result) ? std::optional(std::move(result)) : std::nullopt;
}

bool try_suspects(Engine& engine, SuspectList suspects, const ProbeList& probes,
                  Clock::time_point deadline, const std::string& activity,
                  const Listener& listener) {
  std::atomic<bool> is_late = false;
  std::mutex mutex;
  for (std::size_t first = 0, end = 0; first < probes.size() && !is_late; first = end) {
    end = std::min(probes.size(), first + (probes[first]->is_quick ? kFirstRound + first / 2 : 1));
    engine.for_each(suspects.size(), [&](Worker& worker, std::size_t index) {
      Suspect& suspect = *suspects[index];
      for (std::size_t i = first; i < end && suspects[index] != nullptr && !interrupted(); ++i) {
        if (Clock::now() >= deadline) {
          is_late = true;
          return;
        }
        const std::optional<CaseResult> failure = suspect.failure_on(worker, *probes[i]);
        if (failure) suspects[index] = nullptr;
        if (probes[i]->stored != nullptr) {
          suspect.is_caught = failure.has_value();
        } else if (failure) {
          suspect.exposed_by = probes[i];
          suspect.verdict = failure->verdict;
        } else {
          ++suspect.passed;
        }
      }
      const std::scoped_lock lock(mutex);
      listener(event::Progress{activity, first + (end - first) * index / suspects.size(),
                               probes.size()});
    });
    std::erase(suspects, nullptr);
    if (suspects.empty()) break;
  }
  return !is_late;
}

}  // namespace judge
