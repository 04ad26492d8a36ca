// What follows from a description without being written in it.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "inputs/spec/draft.h"
#include "inputs/spec/formula.h"
#include "inputs/spec/state.h"

namespace judge::inputs {
namespace {

/// The characters in the text of a Wide.
constexpr int kLongestWide = 40;

using Side = std::vector<Bound> Variable::*;

/// Gives l, in "1 <= l <= r <= n", the upper bound of r.
void inherit(Draft& draft, Id id, Side side, Side opposite) {
  if (!(draft[id].*side).empty()) return;
  for (const Variable& later : draft.description.variables) {
    const auto link = std::ranges::find_if(later.*opposite, [&](const Bound& bound) {
      return bound.limit.is(id) || (bound.limit.op == Op::Element && bound.limit.variable == id);
    });
    if (link == (later.*opposite).end()) continue;
    for (const Bound& bound : later.*side) {
      if (draft.sees(id, bound.limit) && draft.last_of(bound.limit) != id) {
        (draft[id].*side)
            .push_back({bound.limit, bound.strict || link->strict, bound.statement, true});
        return;
      }
    }
  }
}

/// Finds the limits of the big integer `word` among the conditions, and bounds its length by them.
void limit_big_integer(Draft& draft, Id word, Id length) {
  const auto is_it = [&](const Expression& side) {
    return side.op == Op::Digits && side.operands[0].is(word);
  };
  const auto fixed = [](const std::vector<Bound>& bounds) -> const Bound* {
    const auto match = std::ranges::find(bounds, Op::Constant, [](auto& b) { return b.limit.op; });
    return match == bounds.end() ? nullptr : &*match;
  };
  for (const Variable& holder : draft.description.variables) {
    for (const auto& [holds, statement] : holder.conditions) {
      if (holds.op == Op::NotEqual || holds.operands[0].op != Op::Order) continue;
      for (const bool upper : {false, true}) {
        const std::vector<Expression>& sides = holds.operands[0].operands;
        const bool on_left = holds.op == Op::Equal ? is_it(sides[0]) : upper;
        if (!is_it(sides[on_left ? 0 : 1])) continue;
        const Side side = upper ? &Variable::ceilings : &Variable::floors;
        if (&holder == &draft[word]) {
          (draft[word].*side).push_back({sides[on_left ? 1 : 0], holds.op == Op::Less, statement});
        } else if (const Bound* inherited = fixed(holder.*side)) {
          (draft[word].*side).push_back(*inherited);
        }
      }
    }
  }
  const Bound* floor = fixed(draft[word].floors);
  const Bound* ceiling = fixed(draft[word].ceilings);
  if (ceiling == nullptr) return;
  // A floor that is not fixed is an earlier value, which may have been long and negative.
  std::size_t longest = integer_text(ceiling->limit, {}).size();
  if (floor != nullptr) longest = std::max(longest, integer_text(floor->limit, {}).size());
  Expression most = constant(longest);
  for (const Bound& bound : draft[word].floors) {
    if (floor != nullptr) break;
    const bool is_big = bound.limit.op == Op::Digits;
    most = combine(
        Op::Max, most,
        is_big ? draft.block(draft[bound.limit.variable].block).count : constant(kLongestWide));
  }
  draft[length].upper.push_back({most, false, ceiling->statement, true});
}

void require_bounds(const Draft& draft, Id id) {
  const Variable& variable = draft[id];
  const Token& place = draft.places[id];
  if (const Block& letters = draft.description.blocks[variable.measured]; letters.big_integer) {
    const Variable& word = draft[*letters.word];
    if (word.floors.empty() || variable.upper.empty()) {
      place.refuse(
          fmt::format("\"{0}\" has no {1} bound. Add a line such as \"1 <= {0} <= 10^100\"",
                      word.name, word.floors.empty() ? "lower" : "upper"));
    }
  }
  if (variable.role == Role::Length && variable.upper.empty()) {
    place.refuse(
        fmt::format("this string has no longest length. Add a line such as \"1 <= {} <= "
                    "100\". For one word of n characters, write {}[n] and \"is made of\"",
                    variable.name, place.text));
  }
  if (variable.role == Role::Number && (variable.lower.empty() || variable.upper.empty())) {
    place.refuse(fmt::format("\"{0}\" has no {1} bound. Add a line such as \"1 <= {0} <= 100\"",
                             variable.name, variable.lower.empty() ? "lower" : "upper"));
  }
}

void require_possible(const Draft& draft, Id id, const State& state) {
  const Variable& variable = draft[id];
  Wide low = -kHuge;
  Wide high = kHuge;
  bool fixed = true;
  for (const Side side : {&Variable::lower, &Variable::upper}) {
    for (const Bound& bound : variable.*side) {
      fixed &= bound.limit.op == Op::Constant;
      if (bound.limit.op != Op::Constant) continue;
      if (side == &Variable::lower) low = std::max(low, state.lowest(variable, bound));
      if (side == &Variable::upper) high = std::min(high, state.highest(variable, bound));
    }
  }
  if (low > high) {
    draft.places[id].refuse(fmt::format("no value of \"{}\" is within its bounds", variable.name));
  }
  if (fixed && variable.role == Role::Number && (narrow(low) != low || narrow(high) != high)) {
    draft.places[id].refuse(fmt::format("\"{}\" does not fit in 64 bits. {}", variable.name,
                                        variable.decimals > 0
                                            ? "Give it fewer decimals"
                                            : "Add \"" + variable.name + " is a big integer\""));
  }
}

/// Most formulas are monotone, so they are tried with everything least and with everything most.
void find_extents(Draft& draft, std::span<const Id> in_order) {
  State least(draft.description);
  State most(draft.description);
  for (const Id id : in_order) {
    Variable& variable = draft[id];
    require_possible(draft, id, least);
    const auto range_in = [&](const State& state) -> Range {
      const Block& block = draft.block(variable.block);
      const Wide first = state.evaluate(block.first);
      const std::int64_t term = narrow(state.evaluate(variable.term));
      switch (variable.role) {
        case Role::Symbol:
          return {0, std::ssize(variable.symbols) - 1};
        case Role::Index:
          return {narrow(first), narrow(first + state.evaluate(block.count) - 1)};
        case Role::Earlier:
          return {0, narrow(kHuge)};
        case Role::Sum:
        case Role::Word:
          return variable.term.is_condition() ? Range{0, 1} : Range{term, term};
        default:
          return state.range(variable);
      }
    };
    const Range a = range_in(least);
    const Range b = range_in(most);
    variable.extent.low = std::min(a.low, b.low);
    variable.extent.high = std::max({a.high, b.high, variable.extent.low});
    least.suppose(id, variable.extent.low);
    most.suppose(id, variable.extent.high);
  }
}

/// With "m = n - 1" or "len(row) = n", it is n that decides the length of the list.
void trace_count(Draft& draft, Block& block) {
  if (block.count.op == Op::Variable) {
    const Variable& count = draft[block.count.variable];
    for (const Bound& bound : count.upper) {
      const auto same = [&](const Bound& other) { return other.limit == bound.limit; };
      if (bound.limit.decimals == 0 && std::ranges::any_of(count.lower, same)) {
        block.count = bound.limit;
      }
    }
  }
  for (const Id id : variables_of(block.count)) draft[id].is_count = draft[id].is_size = true;
}

void trace_pointer(Draft& draft, Variable& variable) {
  if (variable.role != Role::Number || variable.decimals > 0 || variable.is_count) return;
  for (const Bound& bound : variable.upper) {
    const Expression& limit = bound.limit;
    const bool shifted =
        (limit.op == Op::Add || limit.op == Op::Subtract) && limit.operands[1].op == Op::Constant;
    const Expression& size = shifted ? limit.operands[0] : limit;
    if (size.op != Op::Variable || size.decimals > 0) continue;
    Variable& target = draft[size.variable];
    if (target.is_count || target.role == Role::Index || target.block != variable.block) {
      variable.points_into = size.variable;
      target.is_size = true;
      return;
    }
  }
}

/// How many different rows a list can have, if that is known before it starts.
std::optional<Expression> variety(const Draft& draft, const Rule& rule) {
  Expression product = constant(1);
  for (const Id id : rule.members) {
    const Variable& member = draft[id];
    if (member.role != Role::Number || member.decimals > 0) return std::nullopt;
    product =
        combine(Op::Multiply, product, count_between(member.lower[0].limit, member.upper[0].limit));
  }
  const std::optional<Id> last = draft.last_of(product);
  const int start = draft[draft.description.blocks[rule.list].index].order;
  return last && draft[*last].order >= start ? std::nullopt : std::optional(product);
}

void add_needs(Draft& draft, const Rule& rule) {
  if (draft[rule.members[0]].block != rule.list || draft.companions.contains(rule.members[0]))
    return;
  const Expression& rows = draft.block(rule.list).count;
  const auto need = [&](const Expression& less, const Expression& more) {
    const Expression condition = combine(Op::LessOrEqual, less, more);
    if (const auto last = draft.last_of(condition)) draft[*last].needs.push_back(condition);
  };
  const Expression places = count_between(rule.first, rule.last);
  const Expression others = combine(Op::Subtract, places, constant(1));
  const Expression pairs = combine(Op::Multiply, places, others);
  if (rule.permutation) need(places, rows);
  if (rule.pattern == Pattern::Balanced)
    need(combine(Op::Remainder, rows, constant(2)), constant(0));
  if (rule.connected) need(others, rows);
  if (rule.acyclic && !rule.directed) need(rows, others);
  if (rule.simple) {
    need(rows, rule.directed && !rule.acyclic ? pairs : combine(Op::Divide, pairs, constant(2)));
  }
  if (const auto most = rule.distinct ? variety(draft, rule) : std::nullopt) need(rows, *most);
}

/// In "n total / a[n]" with "sum(a) = total", the total must be one that n items can have.
void add_needs(Draft& draft, const Variable& sum) {
  if (sum.role != Role::Sum || sum.fold != Op::Add || sum.term.op != Op::Variable) return;
  const Variable& term = draft[sum.term.variable];
  const Block& list = draft.block(term.block);
  if (term.role != Role::Number || list.end != sum.order ||
      draft.companions.contains(sum.term.variable)) {
    return;
  }
  const auto need = [&](const Bound& of_sum, const Bound& of_term, bool upper) {
    const Expression all = combine(Op::Multiply, list.count, of_term.limit);
    const Expression holds = upper ? combine(Op::LessOrEqual, all, of_sum.limit)
                                   : combine(Op::LessOrEqual, of_sum.limit, all);
    const std::optional<Id> last = draft.last_of(holds);
    if (last && draft[*last].order < draft[list.index].order) draft[*last].needs.push_back(holds);
  };
  for (const Bound& bound : sum.upper) need(bound, term.lower[0], true);
  for (const Bound& bound : sum.lower) need(bound, term.upper[0], false);
}

std::vector<Id> in_reading_order(const Draft& draft) {
  std::vector<Id> ids(draft.description.variables.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::sort(ids, {}, [&](Id id) { return std::pair(draft[id].order, id); });
  return ids;
}

}  // namespace

void derive_bounds(Draft& draft) {
  const std::vector<Id> in_order = in_reading_order(draft);
  for (std::size_t i = in_order.size(); i-- > 0;) {
    const Role role = draft[in_order[i]].role;
    if (role != Role::Number && role != Role::Length) continue;
    inherit(draft, in_order[i], &Variable::lower, &Variable::upper);
    inherit(draft, in_order[i], &Variable::upper, &Variable::lower);
  }
  for (Id id = in_order.size(); id-- > 0;) {
    const Block& letters = draft.block(draft[id].measured);
    if (letters.big_integer) limit_big_integer(draft, *letters.word, id);
  }
}

bool has_bound(Draft draft, const std::string& name, bool upper) {
  derive_bounds(draft);
  const Declaration& declared = draft.names.at(name);
  const Variable& variable = draft[declared.length.value_or(declared.variable)];
  if (!upper && draft.block(variable.measured).big_integer)
    return !draft[*declared.word].floors.empty();
  return std::ranges::any_of(upper ? variable.upper : variable.lower, [&](const Bound& bound) {
    const Wide limit = rescale(bound.limit.constant, bound.limit.decimals, variable.decimals);
    const Wide end = limit + (!bound.strict ? 0 : upper ? -1 : 1);
    return narrow(end) == end;
  });
}

void complete(Draft& draft) {
  derive_bounds(draft);
  Description& description = draft.description;
  const std::vector<Id> in_order = in_reading_order(draft);
  for (const Id id : in_order) require_bounds(draft, id);
  find_extents(draft, in_order);
  for (Block& block : description.blocks) trace_count(draft, block);
  for (Variable& variable : description.variables) trace_pointer(draft, variable);
  for (const Rule& rule : description.rules) add_needs(draft, rule);
  for (const Variable& variable : description.variables) add_needs(draft, variable);
}

}  // namespace judge::inputs
