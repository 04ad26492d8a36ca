// The passes that change values and keep the layout.

#include <algorithm>
#include <map>
#include <numeric>

#include "inputs/shrink/edits.h"
#include "inputs/shrink/passes.h"

namespace judge::inputs {
namespace {

using Places = std::vector<std::size_t>;

std::int64_t simplest_at(const Shrinking& state, std::size_t at) {
  const Variable& variable = state.variable_at(at);
  return variable.role == Role::Symbol ? 0 : variable.extent.nearest(0);
}

Wide distance_at(const Shrinking& state, std::size_t at) {
  const Wide gap = Wide{state.levels()[at]} - simplest_at(state, at);
  return gap < 0 ? -gap : gap;
}

bool simplify_variable(Shrinking& state, std::span<const std::size_t> places) {
  constexpr std::size_t kMostPieces = 8;
  const std::int64_t zero = simplest_at(state, places[0]);
  const auto change = [&](std::span<const std::size_t> part, const auto& to) {
    const auto apply = [&](std::size_t, Numbers& levels) {
      for (const std::size_t at : part) levels[at] = narrow(to(Wide{levels[at]}));
    };
    return state.improve_levels(1, apply).has_value();
  };
  const auto reset = [&](Wide) { return zero; };
  if (change(places, reset)) return true;
  const auto close = [&](std::size_t, Numbers& levels) { close_gaps(levels, places, zero); };
  bool moved = state.improve_levels(1, close).has_value();
  for (const int divisor : {1024, 16, 2}) {
    while (change(places, [&](Wide value) { return zero + (value - zero) / divisor; }))
      moved = true;
  }
  for (std::size_t pieces = 2; pieces <= kMostPieces && 2 * pieces <= places.size(); pieces *= 2) {
    for (std::size_t i = 0; i < pieces; ++i) {
      const std::size_t from = places.size() * i / pieces;
      moved |= change(places.subspan(from, places.size() * (i + 1) / pieces - from), reset);
    }
  }
  return moved;
}

/// Gives all of `places`, which hold one value, the simplest value found.
void simplify_value(Shrinking& state, const Places& places) {
  constexpr std::size_t kFirstHalvings = 6;
  const auto value = [&] { return Wide{state.levels()[places[0]]}; };
  const auto first_of = [&](const Numbers& choices) {
    return state.improve_levels(choices.size(), [&](std::size_t i, Numbers& levels) {
      for (const std::size_t at : places) levels[at] = choices[i];
    });
  };
  const std::int64_t zero = simplest_at(state, places[0]);
  if (first_of({zero})) return;
  if (value() < 0) first_of({narrow(-value())});
  // Bisection supposes a threshold. A mistake that depends on digits or a remainder has none, and
  // often shows at a small or a round number.
  const Wide consecutive = state.size() <= kSmallEnoughValues ? 12 : 2;
  const int sign = value() < zero ? -1 : 1;
  Numbers steps;
  for (Wide gap = 1; gap <= consecutive; ++gap) steps.push_back(narrow(zero + sign * gap));
  for (Wide round = 100; round < sign * value(); round *= 10) steps.push_back(narrow(sign * round));
  std::erase_if(steps, [&](Wide step) {
    return sign * step >= sign * value() || sign * step <= sign * Wide{zero};
  });
  for (Wide passing = zero;;) {
    const std::optional<std::size_t> found = first_of(steps);
    if (const std::size_t passed = found.value_or(steps.size()); passed > 0)
      passing = steps[passed - 1];
    // The steps of a bisection in which every candidate passes. Past the first few, the last one
    // stands for the rest: when it passes too, there is no threshold in between.
    steps.clear();
    for (Wide step = passing, gap = 0; (gap = (value() - step) / 2) != 0;) {
      if (steps.size() > kFirstHalvings) steps.pop_back();
      steps.push_back(narrow(step += gap));
    }
    if (steps.empty()) return;
  }
}

/// The ways to lower a group of numbers, whose least distance from its simplest value is `room`.
/// Each keeps their differences or their ratios.
constexpr std::size_t kWaysToLower = 6;
void lower_group(Numbers& levels, const Places& group, Wide room, std::size_t way) {
  std::uint64_t common = 0;
  for (const std::size_t at : group)
    common =
        std::gcd(common, static_cast<std::uint64_t>(std::max<Wide>(levels[at], -Wide{levels[at]})));
  const Wide shifts[kWaysToLower] = {room, 0, 0, room / 2, 1, 2};
  const Wide divisors[kWaysToLower] = {1, std::max<Wide>(common, 1), 2, 1, 1, 1};
  const int sign = levels[group[0]] < 0 ? -1 : 1;
  for (const std::size_t at : group)
    levels[at] = narrow(levels[at] / divisors[way] - sign * shifts[way]);
}

/// Shifts a group that can move as far as it goes, in logarithmic time.
void shift_far(Shrinking& state, const Places& group, const std::function<Wide()>& room) {
  for (Wide shift = room(); shift > 0; shift = std::min(shift / 2, room())) {
    const auto change = [&](std::size_t, Numbers& levels) { lower_group(levels, group, shift, 0); };
    state.improve_levels(1, change);
  }
}

}  // namespace

bool simplify_variables(Shrinking& state) {
  std::map<Id, Places> places_of;
  for (std::size_t at = 0; at < state.levels().size(); ++at) {
    if (!state.variable_at(at).is_count)
      places_of[state.current.outline.variables[at]].push_back(at);
  }
  bool moved = false;
  for (const auto& [id, places] : places_of) moved |= simplify_variable(state, places);
  return moved;
}

bool simplify_each_value(Shrinking& state) {
  const Weight before = state.current.weight;
  for (std::size_t at = 0; at < state.levels().size(); ++at) {
    if (!state.variable_at(at).is_count) simplify_value(state, {at});
  }
  return state.current.weight < before;
}

bool simplify_equal_values(Shrinking& state) {
  const Weight before = state.current.weight;
  std::map<std::pair<Role, std::int64_t>, Places> places_of;
  for (std::size_t at = 0; at < state.levels().size(); ++at) {
    const Variable& variable = state.variable_at(at);
    if (!variable.is_count) places_of[{variable.role, state.levels()[at]}].push_back(at);
  }
  for (const auto& [value, places] : places_of) {
    if (places.size() > 1) simplify_value(state, places);
  }
  return state.current.weight < before;
}

bool lower_together(Shrinking& state) {
  // There are many pairs, so only the largest numbers form them.
  constexpr std::size_t kMostPaired = 6;
  Places all;
  for (std::size_t at = 0; at < state.levels().size(); ++at) {
    const Variable& variable = state.variable_at(at);
    if (variable.role == Role::Number && !variable.is_count && distance_at(state, at) > 0)
      all.push_back(at);
  }
  std::ranges::sort(all, {},
                    [&](std::size_t at) { return std::pair(-distance_at(state, at), at); });
  std::vector<Places> groups;
  for (std::size_t count = all.size(); count > 2; count = std::min(count - 1, kMostPaired))
    groups.emplace_back(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(count));
  for (std::size_t second = 1; second < std::min(all.size(), kMostPaired); ++second) {
    for (std::size_t first = 0; first < second; ++first)
      groups.push_back({all[first], all[second]});
  }
  const auto room_of = [&](const Places& group) { return distance_at(state, group.back()); };
  const auto found =
      state.improve_levels(groups.size() * kWaysToLower, [&](std::size_t i, Numbers& levels) {
        const Places& group = groups[i / kWaysToLower];
        lower_group(levels, group, room_of(group), i % kWaysToLower);
      });
  if (!found) return false;
  const Places& group = groups[*found / kWaysToLower];
  shift_far(state, group, [&] { return room_of(group); });
  return true;
}

}  // namespace judge::inputs
