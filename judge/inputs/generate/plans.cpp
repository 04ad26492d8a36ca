#include "inputs/generate/plans.h"

#include <algorithm>

#include "base/lists.h"
#include "inputs/generate/cell_lists.h"
#include "inputs/generate/colliding.h"
#include "inputs/generate/generate.h"
#include "inputs/generate/graphs.h"
#include "inputs/generate/long_lists.h"
#include "inputs/generate/numbers.h"
#include "inputs/generate/patterns.h"
#include "inputs/generate/shapes.h"

namespace judge::inputs {

Plans::Plans(const Description& description, const State& state, Dice& random, const Style& style)
    : description_(description),
      state_(state),
      random_(random),
      style_(style),
      plans_(description.variables.size()),
      rooted_(description.blocks.size()) {
  for (Id id = 0; id < plans_.size(); ++id) {
    const Variable& variable = description.variables[id];
    const bool chosen = variable.role == Role::Number || variable.role == Role::Symbol;
    if (!chosen || variable.list == kFile || (variable.is_size && variable.rules.empty())) continue;
    // "n lines: row[m]" is as much a grid as "cell[n][m]".
    const Id outer = description.blocks[variable.list].parent;
    const bool is_row = outer != kFile && description.blocks[outer].body.size() == 2 &&
                        description.blocks[variable.list].is_array() && variable.rules.empty();
    plans_[id].root = is_row && is_steady_in(outer, variable) ? outer : variable.list;
    rooted_[plans_[id].root].push_back(id);
  }
}

bool Plans::is_known_before(Id block, const Expression& formula) const {
  const int start = description_.variables[description_.blocks[block].index].order;
  if (formula.op == Op::Variable) return description_.variables[formula.variable].order < start;
  return std::ranges::all_of(formula.operands,
                             [&](const Expression& part) { return is_known_before(block, part); });
}

/// Whether its bounds, and the lengths of its rows, stay the same all through `block`.
bool Plans::is_steady_in(Id block, const Variable& variable) const {
  for (Id inner = variable.block; inner != block; inner = description_.blocks[inner].parent) {
    if (!is_known_before(block, description_.blocks[inner].count)) return false;
  }
  const auto known = [&](const Bound& bound) { return is_known_before(block, bound.limit); };
  return std::ranges::all_of(variable.lower, known) && std::ranges::all_of(variable.upper, known);
}

bool Plans::start(Id block) {
  if (rooted_[block].empty()) return true;
  // Coordinates lean together, so that many obstacles are near a start or a goal.
  const Leaning of_places = style_.fill != Fill::Any || random_.percent(80)
                                ? Leaning::Anywhere
                                : random_.one_of({Leaning::Low, Leaning::High, Leaning::High});
  for (const Id id : rooted_[block]) {
    if (!plan_values(id, of_places)) return false;
  }
  plan_walls(block);
  // Where neighbours are compared, random values soon leave no room for those that follow.
  const bool chained = std::ranges::any_of(
      rooted_[block], [&](Id id) { return description_.variables[id].is_chained; });
  if (chained && random_.percent(70)) {
    const Leaning trend = random_.one_of({Leaning::Rising, Leaning::Rising, Leaning::Falling});
    for (const Id id : rooted_[block]) {
      if (!plans_[id].exact || description_.variables[id].rules.empty()) {
        plans_[id] = {.root = block, .leaning = trend};
      }
    }
  } else {
    plan_lanes(block);
  }
  return std::ranges::all_of(description_.blocks[block].rules, [&](Id id) {
    const Rule& rule = description_.rules[id];
    return rule.graph ? plan_graph(rule) : rule.pattern == Pattern::None || plan_pattern(rule);
  });
}

std::int64_t Plans::items_in(Id block) const {
  return narrow(std::max<Wide>(state_.evaluate(description_.blocks[block].count), 0));
}

Plans::Leaning Plans::leaning_for(Id id) {
  using enum Leaning;
  const auto starts_at_it = [&](const Variable& other) {
    return std::ranges::any_of(other.lower, [&](const Bound& bound) { return bound.limit.is(id); });
  };
  switch (style_.fill) {
    case Fill::Any:
      return random_.one_of({Anywhere, Anywhere, Anywhere, Low, High, Notable});
    case Fill::Corners:
      return random_.one_of({Low, High});
    case Fill::WideRanges:
      return std::ranges::any_of(description_.variables, starts_at_it) ? Low : High;
    case Fill::Highest:
      return High;
    case Fill::Lowest:
      return Low;
    default:
      // A parent is one of the items before, and the nearest ones make a deep tree.
      return style_.tree == Tree::Path ? High : style_.tree == Tree::Star ? Low : Anywhere;
  }
}

/// Lanes are for a long list that cannot be planned as a whole, such as one of ranges or queries.
void Plans::plan_lanes(Id block) {
  const Block& list = description_.blocks[block];
  const auto is_unplanned = [&](Id id) { return plans_[id].values.empty(); };
  const auto has_room = [&](Id id) {
    return suits_lanes(random_, items_in(block), description_.variables[id].extent.size());
  };
  if (!list.rules.empty() || std::ranges::none_of(rooted_[block], has_room) ||
      (list.body[0].kind != Node::Kind::Choice &&
       std::ranges::none_of(rooted_[block], is_unplanned))) {
    return;
  }
  for (const Id id : rooted_[block]) {
    if (description_.variables[id].block == block) plans_[id].lanes.resize(kLanes);
  }
}

bool Plans::plan_values(Id id, Leaning of_places) {
  const Variable& variable = description_.variables[id];
  Plan& plan = plans_[id];
  plan = {.root = plan.root, .leaning = leaning_for(id)};
  if (!is_steady_in(plan.root, variable)) return true;
  const Wide columns = items_in(variable.block);
  Wide rows = 1;
  for (Id block = variable.block; block != plan.root;) {
    block = description_.blocks[block].parent;
    rows = multiply(rows, items_in(block));
  }
  const Wide cells = multiply(rows, columns);
  const Range range = state_.range(variable);
  if (cells == 0 || range.size() <= 0) return true;
  if (cells > Wide{kMostGeneratedValues}) return false;

  bool distinct = false;
  int direction = 0;
  plan.exact = variable.conditions.empty();
  for (const Id rule_id : variable.rules) {
    const Rule& rule = description_.rules[rule_id];
    plan.exact &= rule.members.size() == 1;
    distinct |= rule.distinct && rule.members.size() == 1;
    if (rule.direction != 0) direction = rule.direction;
  }
  Fill fill = style_.fill;
  if (fill == Fill::Corners) {
    using enum Fill;
    fill = random_.one_of({Highest, Highest, Highest, Lowest, SmallValues, SmallValues, TwoValues});
  }
  // A sorted list is made in order, since that packs well and a sorted random one does not.
  if (direction != 0 && random_.is_recurrent(cells) && fill != Fill::Highest &&
      fill != Fill::Lowest && fill != Fill::Counting) {
    fill = Fill::Ascending;
  }
  // Places are as small as the count that they point into.
  if (fill == Fill::SmallValues && (distinct || variable.points_into)) fill = Fill::Any;
  if (distinct && cells > range.size()) return false;
  if (fill >= Fill::LibstdcxxKeys && variable.role == Role::Number) {
    plan.values = colliding_keys(fill, range, cells, distinct);
    plan.exact &= !distinct;
  } else if (distinct) {
    plan.values = make_distinct(random_, range, cells, fill);
  } else if (fill == Fill::WideRanges && plan.leaning == Leaning::Low) {
    plan.values = noise(random_, {range.low, range.nearest(range.low + range.size() / 100)}, cells);
  } else if (fill == Fill::Any && variable.points_into &&
             (of_places != Leaning::Anywhere || random_.percent(80))) {
    plan.values = noise(random_, range, cells);
    for (std::int64_t& value : plan.values) {
      if (of_places != Leaning::Anywhere) value = lean(of_places, range);
    }
  } else {
    plan.values = make_grid(random_, range, rows, columns, fill);
  }
  if (direction != 0) std::ranges::sort(plan.values);
  if (direction < 0) std::ranges::reverse(plan.values);
  return true;
}

/// Cells for which the grid has no room stay as they were planned.
void Plans::plan_walls(Id block) {
  constexpr int kWallsShare = 15;
  const auto cell = cell_of(description_, block);
  if (!cell ||
      (style_.fill != Fill::Walls && (style_.fill != Fill::Any || !random_.percent(kWallsShare)))) {
    return;
  }
  auto [along, across] = *cell;
  if (style_.fill == Fill::Any && random_.percent(50)) std::swap(along, across);
  const std::size_t count = std::min(plans_[along].values.size(), plans_[across].values.size());
  if (count == 0) return;
  const Range columns = state_.range(description_.variables[along]);
  const Range rows = state_.range(description_.variables[across]);
  for (std::size_t item = 0; item < count && columns.size() > 1; ++item) {
    const auto [column, row] = wall_cell(narrow(item), narrow(columns.size()));
    if (row + 1 >= rows.size()) return;
    plans_[along].values[item] = columns.low + column;
    plans_[across].values[item] = rows.low + row;
  }
}

bool Plans::plan_pattern(const Rule& rule) {
  const std::vector<Column> columns = transformed(rule.members, [&](Id id) {
    return Column{&plans_[id].values, state_.range(description_.variables[id])};
  });
  // Values whose bounds move are not planned, and must meet the pattern by chance.
  return columns.front().values->size() != columns.back().values->size() ||
         arrange(random_, rule.pattern, columns);
}

bool Plans::plan_graph(const Rule& rule) {
  const Range vertices{narrow(state_.evaluate(rule.first)), narrow(state_.evaluate(rule.last))};
  const auto is_first = [&](const Bound& bound) { return bound.limit.is(rule.members[0]); };
  const Variable& second = description_.variables[rule.members[1]];
  const bool ascending = std::ranges::any_of(second.lower, is_first);
  const bool descending = std::ranges::any_of(second.upper, is_first);
  // Other lines may forbid loops or double edges too. A simple graph meets them, if there is one.
  const auto is_strict = [&](const Bound& bound) { return is_first(bound) && bound.strict; };
  Rule stricter = rule;
  stricter.simple |= description_.blocks[rule.list].rules.size() > 1 ||
                     !second.conditions.empty() || std::ranges::any_of(second.lower, is_strict) ||
                     std::ranges::any_of(second.upper, is_strict);
  stricter.acyclic |= rule.directed && stricter.simple && (ascending || descending);
  const auto make = [&](const Rule& kind) {
    return make_graph(random_, kind, vertices, items_in(rule.list), style_.tree,
                      ascending || descending);
  };
  auto edges = make(stricter);
  if (!edges) edges = make(rule);
  if (!edges) return false;
  for (const std::size_t end : {0, 1}) {
    std::vector<std::int64_t>& values = plans_[rule.members[end]].values;
    values.clear();
    for (const Edge& edge : *edges) values.push_back(edge[descending ? 1 - end : end]);
  }
  return true;
}

std::int64_t Plans::propose(Id id, std::size_t item, Range range) {
  Plan& plan = plans_[id];
  if (plan.lanes.empty()) return latest_ = planned(id, item, range);
  std::optional<Lane>& lane = plan.lanes[item % kLanes];
  if (item < kLanes) lane = start_lane(id, item, range);
  return lane ? range.nearest(lane->start + lane->step * (item / kLanes))
              : planned(id, item, range);
}

std::int64_t Plans::planned(Id id, std::size_t item, Range range) {
  const Plan& plan = plans_[id];
  if (item < plan.values.size()) return range.nearest(plan.values[item]);
  if (plan.leaning != Leaning::Rising && plan.leaning != Leaning::Falling) {
    return lean(plan.leaning, range);
  }
  const bool rising = plan.leaning == Leaning::Rising;
  const bool first = item == 0 && id == rooted_[plan.root][0];
  const Wide from = first ? (rising ? range.low : range.high) : range.nearest(latest_);
  const Wide to_come =
      multiply(std::max<Wide>(items_in(plan.root) - Wide{item}, 1), rooted_[plan.root].size());
  const Wide most = (rising ? range.high - from : from - range.low) / to_come;
  const Wide step = std::min<Wide>(most, 1) + random_.below(std::max<Wide>(most, 1));
  return range.nearest(rising ? from + step : from - step);
}

/// A lane leads to a value that is valid in its last item, given where the other lanes end. Bounds
/// that are linear then hold all the way.
Plans::Lane Plans::start_lane(Id id, std::size_t item, Range range) {
  const Id block = plans_[id].root;
  const std::int64_t rounds = (items_in(block) - 1) / std::int64_t{kLanes};
  const std::int64_t start = planned(id, item, range);
  if (description_.variables[id].role == Role::Symbol) return {start};
  State end(description_);
  end.suppose_all(state_.values().latest);
  end.start_item(description_.blocks[block], narrow(item + rounds * Wide{kLanes}));
  for (const Id other : rooted_[block]) {
    if (plans_[other].lanes.empty() || !plans_[other].lanes[item]) continue;
    end.suppose(other, plans_[other].lanes[item]->start + plans_[other].lanes[item]->step * rounds);
  }
  const Range at_end = end.range(description_.variables[id]);
  if (at_end.size() <= 0) return {start};
  Wide step = (Wide{planned(id, item + (rounds - 1) * kLanes, at_end)} - start) / rounds;
  if (plans_[id].leaning == Leaning::High && plans_[id].values.empty()) {
    step = (Wide{at_end.high} - range.high) / rounds;
  }
  if (start + step * rounds < at_end.low) ++step;
  if (start + step * rounds > at_end.high) --step;
  return {start, step};
}

std::int64_t Plans::lean(Leaning leaning, Range range) {
  switch (leaning) {
    case Leaning::Low:
      return range.nearest(Wide{range.low} + random_.one_of({0, 0, 1, 2}));
    case Leaning::High:
      return range.nearest(Wide{range.high} - random_.one_of({0, 0, 0, 1, 1, 2}));
    case Leaning::Notable:
      return notable_value(random_, range);
    default:
      return random_.in(range);
  }
}

}  // namespace judge::inputs
