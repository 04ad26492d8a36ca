#include "authoring/strengthen/proposal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include "base/lists.h"
#include "base/text.h"
#include "search/reduce.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

constexpr std::size_t kMostSlowShapes = 2;
/// For one case. Most of its size is gone long before this.
constexpr std::size_t kShrinkingTries = 400;

/// Programs come before mutants, and then small inputs before large ones. Among those, an input
/// that took long to find is likely to expose the easier suspects too.
auto rank_of(const Suspect* suspect) {
  return std::tuple(suspect->is_mutant(), !suspect->exposed_by->is_quick,
                    -static_cast<std::int64_t>(suspect->passed), suspect);
}

std::string label_of(const Suspect& suspect) {
  std::string label =
      suspect.is_mutant()
          ? fmt::format("{} line {}", suspect.built->mutant.mistake->name,
                        suspect.built->mutant.line)
          : "defeats " + lowercase(stem_of(suspect.program->plain().program.path)).substr(0, 30);
  std::ranges::replace_if(
      label, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '-');
  return label;
}

std::string purpose_of(const SuspectList& exposes) {
  const auto programs =
      static_cast<std::size_t>(std::ranges::count(exposes, nullptr, &Suspect::built));
  std::vector<std::string> parts;
  if (programs > 0) parts.push_back(count_of(programs, "program"));
  if (programs < exposes.size()) parts.push_back(count_of(exposes.size() - programs, "mutant"));
  return "exposes " + join(parts, " and ");
}

}  // namespace

Proposal::Proposal(Engine& engine, Prober& prober, const std::deque<Probe>& probes,
                   const inputs::Description& description, const Listener& listener)
    : engine_(engine), prober_(prober), description_(description), listener_(listener) {
  for (const Probe& probe : probes) candidates_.push_back(&probe);
}

void Proposal::expose(SuspectList exposed, Clock::time_point deadline) {
  listener_(event::Progress{"choosing cases…"});
  std::ranges::sort(exposed, {}, rank_of);
  for (const Suspect* suspect : exposed) exposing_.push_back(suspect->exposed_by);
  while (!exposed.empty()) {
    Entry& entry = entries_.emplace_back(Entry{exposed[0]->exposed_by, label_of(*exposed[0])});
    const Probe& probe = *entry.probe;
    std::vector<char> is_exposed(exposed.size());
    engine_.for_each(exposed.size(), [&](Worker& worker, std::size_t i) {
      Suspect& suspect = *exposed[i];
      if (suspect.exposed_by == &probe) {
        is_exposed[i] = 1;
      } else if ((probe.is_quick || !suspect.exposed_by->is_quick) &&
                 (probe.is_quick || Clock::now() < deadline)) {
        // A small input is the better explanation, so a large one takes over from none.
        const std::optional<CaseResult> failure = suspect.failure_on(worker, probe);
        if (failure) suspect.verdict = failure->verdict;
        is_exposed[i] = failure ? 1 : 0;
      }
    });
    SuspectList rest;
    for (std::size_t i = 0; i < exposed.size(); ++i) {
      (is_exposed[i] != 0 ? entry.exposes : rest).push_back(exposed[i]);
    }
    exposed = std::move(rest);
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const double seconds = -seconds_since(deadline) / static_cast<double>(entries_.size() - i);
    if (seconds > 0) shrink(entries_[i], after(seconds));
  }
  // Two inputs may have shrunk to the same one.
  std::map<std::string_view, Entry*> by_input;
  for (Entry& entry : entries_) {
    Entry& first = *by_input.emplace(entry.probe->input, &entry).first->second;
    if (&first != &entry)
      std::ranges::copy(std::exchange(entry.exposes, {}), std::back_inserter(first.exposes));
    first.purpose = purpose_of(first.exposes);
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.exposes.empty(); });
}

void Proposal::shrink(Entry& entry, Clock::time_point deadline) {
  // An input that is just large enough to break a limit would not break it on a faster machine.
  if (std::ranges::any_of(entry.exposes, [](const Suspect* suspect) {
        return !suspect->is_mutant() && breaks_limit(suspect->verdict);
      })) {
    return;
  }
  std::deque<Worker> workers = workers_of(engine_);
  const CaseResult failed{.verdict = Verdict::WA};
  const auto exposes_all = [&](Lane lane, std::string input, const std::stop_token& stop) {
    std::optional<Probe> probe = prober_.probe(workers[lane], std::move(input), /*hurry=*/true);
    const bool holds =
        probe && std::ranges::all_of(entry.exposes, [&](const Suspect* suspect) {
          if (stop.stop_requested()) return false;
          const std::optional<CaseResult> failure = suspect->failure_on(workers[lane], *probe);
          return failure && (suspect->is_mutant() || failure->verdict == suspect->verdict);
        });
    return holds ? Trial{Trial::Outcome::Failed, failed, std::move(probe->input)}
                 : Trial{Trial::Outcome::Passed};
  };
  Reduced reduced =
      reduce(description_, exposes_all, {Trial::Outcome::Failed, failed, entry.probe->input},
             {workers.size()}, {deadline, kShrinkingTries}, listener_);
  if (reduced.best.input == entry.probe->input) return;
  if (auto smaller = prober_.probe(workers[0], std::move(reduced.best.input), /*hurry=*/false)) {
    entry.probe = &changed_.emplace_back(std::move(*smaller));
  }
}

void Proposal::complete(const Limits& limits) {
  std::erase_if(candidates_, [&](const Probe* candidate) {
    return std::ranges::any_of(
        entries_, [&](const Entry& entry) { return entry.probe->input == candidate->input; });
  });
  for (const Probe* probe :
       slowest_shapes(present(), candidates_, kMostSlowShapes, 1000 * limits.cpu_seconds)) {
    add(*probe, "slowest-" + probe->shape,
        fmt::format("takes the reference {:.0f} ms", probe->cpu_ms));
  }
  // It differs from run to run, so it is kept for no other purpose.
  std::erase_if(candidates_, [](const Probe* probe) { return probe->shape == kClimbedShape; });
  for (const Probe* probe : for_bounds(present(), candidates_))
    add(*probe, "bounds", "reaches new bounds");

  const bool has_only_samples = std::ranges::all_of(
      prober_.stored(), [](const Probe& probe) { return probe.stored->is_sample; });
  const ProbeList so_far = present();
  if (!has_only_samples || so_far.size() >= kWholeTestSet) return;
  for (const Probe* probe :
       for_variety(so_far, candidates_, exposing_, kWholeTestSet - so_far.size())) {
    const bool is_full = !probe->shape.empty();
    add(*probe, is_full ? "full-" + probe->shape : "variety",
        is_full ? "has the full size" : "differs from the others");
  }
}

std::vector<NewCase> Proposal::admit(const Intake& intake, const Contestant& reference,
                                     std::vector<std::string>& warnings) {
  listener_(event::Progress{"answering the cases…"});
  std::vector<NewCase> all(entries_.size());
  std::vector<std::string> refusals(entries_.size());
  engine_.for_each(all.size(), [&](Worker& worker, std::size_t i) {
    all[i] = {.input = entries_[i].probe->input, .origin = entries_[i].label};
    try {
      intake.admit(worker, all[i], &reference);
    } catch (const RefusedCase& refusal) {
      refusals[i] = refusal.what();
    }
  });
  std::vector<NewCase> admitted;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Probe*& probe = entries_[i].probe;
    if (!refusals[i].empty()) {
      warnings.push_back("a case is left out. " + refusals[i]);
      probe = nullptr;
      continue;
    }
    if (*all[i].answer != probe->answer) {
      probe = &changed_.emplace_back(*probe);
      changed_.back().answer = *all[i].answer;
    }
    admitted.push_back(std::move(all[i]));
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.probe == nullptr; });
  return admitted;
}

void Proposal::add(const Probe& probe, std::string label, std::string purpose) {
  entries_.push_back({&probe, std::move(label), std::move(purpose)});
}

ProbeList Proposal::present() const {
  ProbeList all;
  for (const Probe& probe : prober_.stored()) all.push_back(&probe);
  for (const Entry& entry : entries_) all.push_back(entry.probe);
  return all;
}

std::vector<ProposedCase> Proposal::cases() const {
  return transformed(entries_, [](const Entry& entry) {
    return ProposedCase{entry.label, entry.purpose, entry.probe->input};
  });
}

std::optional<std::size_t> Proposal::case_for(Worker& worker, Suspect& suspect) const {
  for (const bool is_meant_for_it : {true, false}) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if ((std::ranges::count(entries_[i].exposes, &suspect) > 0) != is_meant_for_it) continue;
      if (suspect.is_mutant()) return is_meant_for_it ? std::optional(i) : std::nullopt;
      if (const std::optional<CaseResult> failure =
              suspect.failure_on(worker, *entries_[i].probe)) {
        suspect.verdict = failure->verdict;
        return i;
      }
    }
  }
  return std::nullopt;
}

inputs::BoundsReached Proposal::bounds() const {
  inputs::BoundsReached reached;
  for (const Probe* probe : present()) reached.insert(probe->bounds.begin(), probe->bounds.end());
  return reached;
}

}  // namespace judge
