#include "authoring/strengthen/selection.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "base/hash.h"
#include "base/lists.h"
#include "search/lessons.h"

namespace judge {
namespace {

/// Times vary from run to run. A shape is slower only past this factor and this share of the limit,
/// so that a second run finds none.
constexpr double kClearlySlower = 2;
constexpr double kNoticeableShare = 0.05;

/// A kind of answer that one input in this many has, such as "No" or 0, stands for itself. All the
/// rarer ones count as one kind.
constexpr std::size_t kCommonAnswer = 40;

/// Something that an input has in common with others.
struct Trait {
  enum class Kind { Answer, SizeAndAnswer, Bound, SizeAndBound, Favoured, Shape };
  Kind kind = Kind::Answer;
  std::uint64_t first = 0;
  std::uint64_t second = 0;

  auto operator<=>(const Trait&) const = default;
};

class Traits {
 public:
  Traits(const ProbeList& candidates, const ProbeList& favoured)
      : favoured_(favoured), total_(candidates.size()) {
    for (const Probe* probe : candidates) ++answers_[RareAnswers::kind_of(probe->answer)];
  }

  /// With their weights. All the bounds of one input weigh as much as its answer.
  std::vector<std::pair<Trait, double>> of(const Probe& probe) {
    using enum Trait::Kind;
    const std::uint64_t kind = RareAnswers::kind_of(probe.answer);
    const std::uint64_t answer = answers_[kind] * kCommonAnswer >= total_ ? kind : 0;
    const std::uint64_t size = std::min<std::uint64_t>(std::bit_width(probe.bytes), 12);
    std::vector<std::pair<Trait, double>> traits{{{Answer, answer}, 2},
                                                 {{SizeAndAnswer, size, answer}, 1}};
    for (const inputs::Bound* bound : probe.bounds) {
      const std::uint64_t number = bounds_.emplace(bound, bounds_.size()).first->second;
      const double weight = 1 / static_cast<double>(probe.bounds.size());
      traits.emplace_back(Trait{Bound, number}, weight / 2);
      traits.emplace_back(Trait{SizeAndBound, number, size / 2}, weight / 2);
    }
    // A shape that is quick to judge is worth a case for itself. The others share one trait.
    if (!probe.shape.empty())
      traits.emplace_back(Trait{Shape, probe.is_quick ? hash(probe.shape).low : 0}, 2);
    if (const auto found = std::ranges::find(favoured_, &probe); found != favoured_.end()) {
      traits.emplace_back(Trait{Favoured, static_cast<std::uint64_t>(found - favoured_.begin())},
                          1);
    }
    return traits;
  }

 private:
  const ProbeList& favoured_;
  std::size_t total_;
  std::map<std::uint64_t, std::size_t> answers_;
  std::map<const inputs::Bound*, std::uint64_t> bounds_;
};

}  // namespace

ProbeList for_bounds(const ProbeList& present, const ProbeList& candidates) {
  inputs::BoundsReached reached;
  for (const Probe* probe : present) reached.insert(probe->bounds.begin(), probe->bounds.end());
  const auto gain = [&](const Probe* probe) {
    return std::ranges::count_if(probe->bounds, [&](const inputs::Bound* bound) {
      return !bound->implied && !reached.contains(bound);
    });
  };
  ProbeList chosen;
  while (!candidates.empty()) {
    const Probe* best = std::ranges::min(
        candidates, {}, [&](const Probe* probe) { return std::pair(-gain(probe), probe->bytes); });
    if (gain(best) == 0) break;
    chosen.push_back(best);
    reached.insert(best->bounds.begin(), best->bounds.end());
  }
  return chosen;
}

ProbeList slowest_shapes(const ProbeList& present, const ProbeList& candidates, std::size_t count,
                         double limit_ms) {
  double slowest_ms = 0;
  for (const Probe* probe : present) slowest_ms = std::max(slowest_ms, probe->cpu_ms);
  ProbeList chosen = filtered(candidates, [&](const Probe* probe) {
    return !probe->shape.empty() &&
           probe->cpu_ms > kClearlySlower * slowest_ms + kNoticeableShare * limit_ms;
  });
  std::ranges::sort(chosen, std::greater(), &Probe::cpu_ms);
  chosen.resize(std::min(chosen.size(), count));
  return chosen;
}

ProbeList for_variety(const ProbeList& present, const ProbeList& candidates,
                      const ProbeList& favoured, std::size_t count) {
  Traits traits(candidates, favoured);
  std::map<Trait, int> seen;
  const auto take = [&](const Probe& probe) {
    for (const auto& [trait, weight] : traits.of(probe)) ++seen[trait];
  };
  for (const Probe* probe : present) take(*probe);

  std::vector<std::pair<const Probe*, std::vector<std::pair<Trait, double>>>> left;
  for (const Probe* probe : candidates) {
    if (std::ranges::count(present, probe) == 0) left.emplace_back(probe, traits.of(*probe));
  }
  ProbeList chosen;
  while (chosen.size() < count && !left.empty()) {
    const auto best = std::ranges::max_element(left, {}, [&](const auto& candidate) {
      double novelty = 0;
      for (const auto& [trait, weight] : candidate.second) novelty += weight / (1 + seen[trait]);
      return novelty;
    });
    take(*chosen.emplace_back(best->first));
    left.erase(best);
  }
  return chosen;
}

}  // namespace judge
