#include "inputs/shrink/passes.h"

#include <algorithm>

#include "inputs/generate/generate.h"
#include "inputs/shrink/edits.h"

namespace judge::inputs {
namespace {

constexpr std::int64_t kCoarsePieces = 8;

/// The first of `count` sets of cuts that helps. Each is tried with both kinds of Orphans.
std::optional<std::size_t> try_cuts(Shrinking& state, std::size_t from, std::size_t count,
                                    const std::function<std::vector<Cut>(std::size_t)>& cuts) {
  const Outline& outline = state.current.outline;
  const std::size_t ways = outline.pointers.empty() ? 1 : 2;
  const auto found = state.improve(from * ways, count * ways, [&](std::size_t i) {
    return cut(state.description, outline, cuts(i / ways),
               i % ways == 0 ? Orphans::Dropped : Orphans::Moved);
  });
  return found ? std::optional(*found / ways) : std::nullopt;
}

bool cut_pieces_of(Shrinking& state, std::size_t size, std::int64_t pieces) {
  const std::int64_t whole = state.values()[size];
  // Single places have been tried with fewer pieces.
  if (whole <= (pieces > 2 ? pieces / 2 : 0)) return false;
  const std::int64_t length = (whole - 1) / pieces + 1;
  const auto piece = [&](std::int64_t i) -> std::vector<Cut> {
    const std::int64_t from = std::max<std::int64_t>(whole - (i + 1) * length, 0);
    return {{size, from, whole - i * length - from}};
  };
  const Variable* const variable = &state.variable_at(size);
  std::size_t next = 0;
  while (size < state.values().size() && &state.variable_at(size) == variable) {
    const auto found = try_cuts(state, next, (whole - 1) / length + 1, piece);
    if (!found) break;
    next = *found + 1;
  }
  return next > 0;
}

bool cut_into(Shrinking& state, std::int64_t most_pieces) {
  bool moved = false;
  for (std::int64_t pieces = 2; pieces < 2 * most_pieces; pieces *= 2) {
    std::vector<std::size_t> sizes = sizes_in(state.current.outline);
    for (std::size_t i = 0; i < std::min(sizes.size(), kModerateValues); ++i) {
      if (!cut_pieces_of(state, sizes[i], pieces)) continue;
      moved = true;
      sizes = sizes_in(state.current.outline);
    }
  }
  return moved;
}

bool descend_within(Shrinking& state, std::size_t most_singly) {
  const Weight before = state.current.weight;
  for (bool moved = true; moved;) {
    moved = cut_pieces(state);
    moved |= simplify_variables(state);
    if (state.size() > most_singly) continue;
    for (const auto pass : {simplify_equal_values, simplify_each_value, lower_together})
      moved = moved || pass(state);
  }
  return state.current.weight < before;
}

Numbers random_edit(const Shrinking& state, Random random) {
  const std::vector<std::size_t> sizes = sizes_in(state.current.outline);
  if (sizes.empty()) return {};
  const Numbers& values = state.levels();
  Outline changed = state.current.outline;
  changed.values = values;
  for (int left = random.one_of({0, 1, 1, 2, 3, 6}); left > 0; --left) {
    const std::size_t at = random.below(values.size());
    const std::size_t other = random.below(values.size());
    const Wide like = values[changed.variables[at] == changed.variables[other] ? other : at];
    if (!state.variable_at(at).is_count) changed.values[at] = narrow(like + random.in({-2, 2}));
  }
  changed.values = state.values_for(std::move(changed.values));
  std::vector<Cut> cuts;
  for (int left = random.one_of({1, 1, 2}); left > 0; --left) {
    const std::size_t size = sizes[random.below(sizes.size())];
    if (values[size] > 0 && (cuts.empty() || cuts[0].size != size))
      cuts.push_back({size, random.in({0, values[size] - 1}), 1});
  }
  return cut(state.description, changed, cuts, random.one_of({Orphans::Dropped, Orphans::Moved}));
}

bool edit_randomly(Shrinking& state, std::size_t count) {
  const std::uint64_t seed = state.seed += count;
  const auto edit = [&](std::size_t i) { return random_edit(state, Random(seed - i)); };
  std::size_t next = 0;
  while (state.size() <= kModerateValues) {
    const auto found = state.improve(next, count, edit);
    if (!found) break;
    next = *found + 1;
    descend(state);
  }
  return next > 0;
}

/// Tries `count` inputs of fewer than `most_values`, and starts again from a few that fail.
bool restart(Shrinking& state, std::size_t count, std::size_t most_values) {
  constexpr int kMostStarts = 5;
  const Weight before = state.best.weight;
  // It leaves time for the input at hand, which may be the only kind that fails.
  const auto end = state.halfway();
  const std::uint64_t seed = state.seed += count;
  const auto fresh = [&](std::size_t i) {
    const Scale small = Random(i).one_of({Scale::Tiny, Scale::Tiny, Scale::Small, Scale::Medium});
    return generate(state.description, seed - i,
                    most_values > kModerateValues ? Scale::Large : small);
  };
  std::size_t next = 0;
  for (int starts = 0; starts < kMostStarts && state.best.weight.first > kSmallEnoughValues;
       ++starts) {
    const std::size_t limit =
        std::min(most_values, std::max(state.best.weight.first, kModerateValues));
    const auto found = state.take_first(next, count, fresh, {limit, 0}, end);
    if (!found) break;
    next = *found + 1;
    descend(state);
  }
  state.current = state.best;
  return state.best.weight < before;
}

}  // namespace

bool crop(Shrinking& state) {
  constexpr std::int64_t kKept[] = {2, 3, 4, 8, 32};
  const std::vector<std::size_t> sizes = sizes_in(state.current.outline);
  const auto corner = [&](std::size_t i) {
    const std::int64_t kept = kKept[i / 2];
    std::vector<Cut> cuts;
    for (const std::size_t size : sizes) {
      const std::int64_t rest = state.values()[size] - kept;
      if (rest > 0) cuts.push_back({size, i % 2 == 0 ? kept : 0, rest});
    }
    return cuts;
  };
  // With more sizes it has no corner, and cutting them all at once would be slow.
  return corner(0).size() <= 3 && try_cuts(state, 0, 2 * std::size(kKept), corner);
}

bool cut_pieces(Shrinking& state) {
  return cut_into(state, state.size() > kLargeValues ? 4 * kCoarsePieces : kModerateValues);
}

bool cut_coarsely(Shrinking& state) {
  const Weight before = state.current.weight;
  const auto deadline = std::exchange(state.budget.deadline, state.halfway());
  try {
    while (cut_into(state, kCoarsePieces)) {
    }
  } catch (OutOfBudget) {  // NOLINT(bugprone-empty-catch): the other passes get the rest.
  }
  state.budget.deadline = deadline;
  return state.current.weight < before;
}

bool descend(Shrinking& state) { return descend_within(state, 2 * kSmallEnoughValues); }
bool descend_thoroughly(Shrinking& state) { return descend_within(state, kModerateValues); }
bool edit_at_random(Shrinking& state) { return edit_randomly(state, 40); }
bool restart_from_small(Shrinking& state) { return restart(state, 600, kModerateValues); }
bool restart_from_other_proportions(Shrinking& state) {
  return restart(state, 150, state.size() / 2);
}

bool leave_local_minimum(Shrinking& state) {
  bool moved = false;
  for (int round = 0; round < 4 && state.size() > kSmallEnoughValues; ++round) {
    moved |= edit_randomly(state, 100);
    moved |= restart(state, 400, kModerateValues);
  }
  return moved;
}

}  // namespace judge::inputs
