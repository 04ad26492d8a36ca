#include "inputs/generate/fitter.h"

#include <algorithm>
#include <bit>

namespace judge::inputs {
namespace {

/// How many neighbours of a value are tried one by one.
constexpr int kNear = 2;
constexpr int kNearWithCondition = 20;
constexpr int kFar = 1000;
/// How many random values are tried, where neither the neighbours nor the bounds fit.
constexpr int kProbes = 60;

bool has_condition(const Variable& variable, Op op) {
  return std::ranges::any_of(variable.conditions,
                             [&](const Condition& each) { return mentions(each.holds, op); });
}

int reach_for(const Variable& variable) {
  if (variable.conditions.empty()) return kNear;
  // A condition such as "n % 100 = 0" holds here and there, which bisection would miss.
  const bool sparse = has_condition(variable, Op::Remainder) || has_condition(variable, Op::Prime);
  return sparse || variable.block == kFile ? kFar : kNearWithCondition;
}

}  // namespace

Fitter::Fitter(const Description& description, State& state, const std::vector<Progress>& progress,
               Random& random)
    : description_(description),
      state_(state),
      progress_(progress),
      random_(random),
      histories_(description.rules.size()),
      sums_of_(description.variables.size()),
      shares_evenly_(random.percent(60)) {
  for (Id feeder = 0; feeder < description.variables.size(); ++feeder) {
    for (const Id id : variable_at(feeder).feeds) {
      const Variable& sum = variable_at(id);
      if (sum.lower.empty() && sum.upper.empty() && sum.conditions.empty()) continue;
      for (const Id used : variables_of(sum.term)) {
        if (variable_at(used).block == variable_at(feeder).block)
          sums_of_[used].push_back({id, feeder});
      }
    }
  }
}

void Fitter::start_list(const Block& block) {
  for (const Id rule : block.rules) histories_[rule] = {};
}

std::optional<std::int64_t> Fitter::settle(Id id, std::int64_t wanted, Range range,
                                           bool obeys_rules) {
  const std::optional<std::int64_t> value = search(id, wanted, range, obeys_rules);
  if (!value) return std::nullopt;
  state_.suppose(id, *value);
  if (!obeys_rules) note_row(id);
  return value;
}

std::optional<std::int64_t> Fitter::search(Id id, std::int64_t wanted, Range range,
                                           bool obeys_rules) {
  const Wide previous = state_[id];
  const auto is_good = [&](Wide value) {
    return range.nearest(value) == value && fits(id, value, obeys_rules);
  };
  if (is_good(wanted)) return wanted;
  if (const std::optional<Id> pool = variable_at(id).chosen_from) {
    const auto& members = state_.values().pools[*pool];
    auto member = members.lower_bound(wanted);
    for (std::size_t left = std::min<std::size_t>(members.size(), kFar); left > 0;
         --left, ++member) {
      if (member == members.end()) member = members.begin();
      if (is_good(member->first)) return member->first;
    }
    return std::nullopt;
  }
  if (has_condition(variable_at(id), Op::PowerOfTwo) && wanted > 0) {
    const Wide below = std::bit_floor(static_cast<std::uint64_t>(wanted));
    for (const Wide power : {below, 2 * below}) {
      if (is_good(power)) return narrow(power);
    }
  }
  const int side = random_.percent(50) ? 1 : -1;
  const auto nearby = [&](int reach) -> std::optional<std::int64_t> {
    for (Wide step = 1; step <= reach && step < range.size(); ++step) {
      for (const Wide value : {wanted + side * step, wanted - side * step}) {
        if (is_good(value)) return narrow(value);
      }
    }
    return std::nullopt;
  };
  if (const auto value = nearby(reach_for(variable_at(id)))) return value;
  for (const std::int64_t end : {range.low, range.high}) {
    if (!is_good(end)) continue;
    return is_good(Wide{end} + (end < wanted ? 1 : -1)) ? bisect(end, wanted, is_good) : end;
  }
  // What fits lies in the middle, and may be a narrow band.
  for (const Wide anchor : {previous, previous + side, previous - side}) {
    if (variable_at(id).follows_previous && is_good(anchor)) return bisect(anchor, wanted, is_good);
  }
  // The last term of a sum may have just one value.
  for (const Watch watch : sums_of_[id]) {
    const Wide rest = Wide{state_.range(variable_at(watch.sum)).low} - state_[watch.sum];
    const Wide share = rest / (terms_to_come(watch) + 1);
    if (is_good(share)) return bisect(share, wanted, is_good);
  }
  for (int tries = 0; tries < kProbes && range.size() > 10; ++tries) {
    const Wide probe = range.low + random_.any_magnitude(range.size() - 1);
    if (is_good(probe)) return bisect(probe, wanted, is_good);
  }
  return nearby(kFar);
}

bool Fitter::fits(Id id, Wide value, bool obeys_rules) {
  ++tries_;
  state_.suppose(id, value);
  const auto is_met = [&](const Expression& need) { return state_.evaluate(need) != 0; };
  return state_.broken_condition(variable_at(id)) == nullptr &&
         std::ranges::all_of(variable_at(id).needs, is_met) &&
         (obeys_rules || continues_rules(id)) &&
         std::ranges::all_of(sums_of_[id], [&](Watch watch) { return leaves_room(id, watch); });
}

bool Fitter::finish(Id sum) {
  const Range range = state_.range(variable_at(sum));
  if (range.size() <= 0 || range.nearest(state_[sum]) != narrow(state_[sum])) return false;
  if (state_.broken_condition(variable_at(sum)) != nullptr || !continues_rules(sum)) return false;
  note_row(sum);
  return true;
}

// Rules

std::uint64_t Fitter::row_of(const Rule& rule) const {
  std::uint64_t hash = 0;
  for (const Id member : rule.members) hash = mix(mix(hash, state_[member]), 0);
  return hash;
}

bool Fitter::continues_rules(Id id) const {
  return std::ranges::all_of(variable_at(id).rules, [&](Id rule_id) {
    const Rule& rule = description_.rules[rule_id];
    const History& history = histories_[rule_id];
    if (history.previous && (state_[id] - *history.previous) * rule.direction < 0) return false;
    return !rule.distinct || !history.rows.contains(row_of(rule));
  });
}

void Fitter::note_row(Id id) {
  for (const Id rule_id : variable_at(id).rules) {
    const Rule& rule = description_.rules[rule_id];
    histories_[rule_id].previous = state_[id];
    if (rule.distinct) histories_[rule_id].rows.insert(row_of(rule));
  }
}

// Sums

Wide Fitter::terms_to_come(Watch watch) const {
  Wide to_come = 0;
  Wide stride = 1;
  for (Id block = variable_at(watch.feeder).block;; block = description_.blocks[block].parent) {
    to_come = add(to_come, multiply(stride, progress_[block].count - 1 - progress_[block].item));
    stride = multiply(stride, progress_[block].count);
    if (std::ranges::count(description_.blocks[block].sums, watch.sum) > 0) return to_come;
  }
}

/// Whether the terms that are still to come can bring a sum within its bounds.
bool Fitter::leaves_room(Id id, Watch watch) {
  const Variable& sum = variable_at(watch.sum);
  const Wide to_come = terms_to_come(watch);
  for (Id later = id + 1; later <= watch.feeder; ++later) {
    const Variable& variable = variable_at(later);
    if (variable.role == Role::Number) state_.suppose(later, variable.extent.low);
  }
  const Range allowed = state_.range(sum);
  const Wide term = state_.evaluate(sum.term);
  const Wide total = apply(sum.fold, state_[watch.sum], term);
  const bool complete = id == watch.feeder && to_come == 0;
  if (complete && !can_end_at(watch.sum, total)) return false;
  switch (sum.fold) {
    case Op::Add:
      break;
    case Op::Multiply: {
      const Wide least = apply(Op::Power, std::max<std::int64_t>(sum.extent.low, 1), to_come);
      // An even share leaves as much again for the next term.
      const bool greedy = shares_evenly_ && to_come > 0 && term > 2 * Wide{sum.extent.low} &&
                          multiply(total, term) > allowed.high;
      return sum.upper.empty() || (multiply(total, least) <= allowed.high && !greedy);
    }
    case Op::Max:
      return total <= allowed.high;
    default:
      return total >= allowed.low;
  }
  if (id == watch.feeder && total + multiply(to_come, sum.extent.high) < allowed.low) return false;
  if (sum.upper.empty()) return true;
  const Wide slack = allowed.high - total - multiply(to_come, sum.extent.low);
  // An even share is up to twice what is left for each of the others.
  const bool greedy = shares_evenly_ && !sum.term.is_condition() && sum.lower.empty() &&
                      multiply(term - sum.extent.low, to_come) > 2 * slack;
  return slack >= 0 && !greedy;
}

bool Fitter::can_end_at(Id id, Wide total) {
  const Variable& sum = variable_at(id);
  // Another sum of the same list lacks its last term as yet, so nothing can be told from it.
  const auto is_pending = [&](Id other) {
    return other != id && variable_at(other).order == sum.order;
  };
  const auto allows = [&](const Expression& formula, bool holds) {
    return holds || std::ranges::any_of(variables_of(formula), is_pending);
  };
  const Wide before = state_[id];
  state_.suppose(id, total);
  bool can = true;
  for (const Bound& bound : sum.lower)
    can &= allows(bound.limit, total >= state_.lowest(sum, bound));
  for (const Bound& bound : sum.upper)
    can &= allows(bound.limit, total <= state_.highest(sum, bound));
  for (const Condition& condition : sum.conditions) {
    can &= allows(condition.holds, state_.evaluate(condition.holds) != 0);
  }
  state_.suppose(id, before);
  return can;
}

}  // namespace judge::inputs
