#include "inputs/validate/list_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace judge::inputs {
namespace {

using CellsView = std::span<const std::int64_t>;

std::optional<RuleFault> find_repeat(CellsView cells, std::size_t width) {
  const auto row = [&](std::size_t i) { return cells.subspan(i * width, width); };
  std::vector<std::size_t> order(cells.size() / width);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    const auto [x, y] = std::ranges::mismatch(row(a), row(b));
    return x == row(a).end() ? a < b : *x < *y;
  });
  std::optional<RuleFault> first;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (std::ranges::equal(row(order[i - 1]), row(order[i])) && (!first || order[i] < first->row)) {
      first = {order[i], "it is already on line", order[i - 1]};
    }
  }
  return first;
}

std::optional<RuleFault> find_disorder(CellsView cells, int direction) {
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if ((Wide{cells[i]} - cells[i - 1]) * direction < 0) {
      return RuleFault{
          i, direction > 0 ? "it is less than the one before" : "it is more than the one before"};
    }
  }
  return std::nullopt;
}

std::optional<RuleFault> find_loop_or_double_edge(CellsView ends, bool directed) {
  std::vector<std::int64_t> edges(ends.begin(), ends.end());
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    if (edges[i] == edges[i + 1]) return RuleFault{i / 2, "it is a loop"};
    if (!directed && edges[i] > edges[i + 1]) std::swap(edges[i], edges[i + 1]);
  }
  return find_repeat(edges, 2);
}

/// Numbers the vertices that occur from 0, since there may be far more that do not.
std::vector<std::size_t> renumbered(CellsView ends) {
  std::vector<std::int64_t> names(ends.begin(), ends.end());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::vector<std::size_t> numbers;
  numbers.reserve(ends.size());
  for (const auto end : ends)
    numbers.push_back(std::ranges::lower_bound(names, end) - names.begin());
  return numbers;
}

bool has_directed_cycle(const std::vector<std::size_t>& ends) {
  std::vector<std::vector<std::size_t>> targets(ends.size());
  std::vector<std::size_t> entering(ends.size());
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    targets[ends[i]].push_back(ends[i + 1]);
    ++entering[ends[i + 1]];
  }
  std::vector<std::size_t> sorted;
  for (std::size_t vertex = 0; vertex < entering.size(); ++vertex) {
    if (entering[vertex] == 0) sorted.push_back(vertex);
  }
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (const std::size_t target : targets[sorted[i]]) {
      if (--entering[target] == 0) sorted.push_back(target);
    }
  }
  return sorted.size() < entering.size();
}

std::optional<RuleFault> check_graph(const Rule& rule, CellsView cells, Wide vertices) {
  if (rule.simple) {
    if (auto fault = find_loop_or_double_edge(cells, rule.directed)) return fault;
  }
  if (!rule.connected && !rule.acyclic) return std::nullopt;
  const std::vector<std::size_t> ends = renumbered(cells);
  Components components(ends.size());
  Wide parts = vertices;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (components.join(ends[i], ends[i + 1])) {
      --parts;
    } else if (rule.acyclic && !rule.directed) {
      return RuleFault{i / 2, "it closes a cycle"};
    }
  }
  if (rule.connected && parts > 1) return RuleFault{{}, fmt::format("it has {} components", parts)};
  if (rule.acyclic && rule.directed && has_directed_cycle(ends)) {
    return RuleFault{{}, "it has a cycle"};
  }
  return std::nullopt;
}

std::optional<RuleFault> check_balance(CellsView cells) {
  std::int64_t open = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    open += cells[i] == 0 ? 1 : -1;
    if (open < 0) return RuleFault{{}, fmt::format("character {} closes nothing", i + 1)};
  }
  return open == 0 ? std::nullopt : std::optional(RuleFault{{}, "a bracket stays open"});
}

std::optional<RuleFault> check_mirror(CellsView cells, Pattern pattern) {
  const std::size_t side = side_of_square(cells.size());
  if (pattern == Pattern::Symmetric && side * side != cells.size())
    return RuleFault{{}, "it is not square"};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != cells[mirror_of(i, cells.size(), pattern)])
      return RuleFault{i, "it differs from its mirror image"};
  }
  return std::nullopt;
}

using Step = std::pair<Wide, Wide>;

Step step_between(CellsView points, std::size_t from, std::size_t to) {
  return {Wide{points[2 * to]} - points[2 * from], Wide{points[2 * to + 1]} - points[2 * from + 1]};
}

bool turns_left(const Step& a, const Step& b) {
  return multiply(a.first, b.second) > multiply(a.second, b.first);
}

std::optional<RuleFault> check_convex(CellsView points) {
  const std::size_t count = points.size() / 2;
  std::size_t rounds = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Step in = step_between(points, (i + count - 1) % count, i);
    const Step out = step_between(points, i, (i + 1) % count);
    if (!turns_left(in, out)) return RuleFault{i, "the border does not turn left there"};
    rounds += in < Step() && out > Step() ? 1 : 0;
  }
  return rounds == 1 ? std::nullopt : std::optional(RuleFault{{}, "it does not go round once"});
}

std::optional<RuleFault> find_three_on_a_line(CellsView points) {
  if (auto fault = find_repeat(points, 2)) return fault;
  std::vector<Step> steps;
  for (std::size_t last = 0; 2 * last < points.size(); ++last) {
    steps.clear();
    for (std::size_t i = 0; i < last; ++i)
      steps.push_back(std::max(step_between(points, i, last), step_between(points, last, i)));
    std::ranges::sort(steps, turns_left);
    if (std::ranges::adjacent_find(steps, std::not_fn(turns_left)) != steps.end())
      return RuleFault{last, "it is on a line with two earlier points"};
  }
  return std::nullopt;
}

}  // namespace

std::size_t side_of_square(std::size_t cells) { return std::llround(std::sqrt(cells)); }

std::size_t mirror_of(std::size_t cell, std::size_t cells, Pattern pattern) {
  if (pattern == Pattern::Palindrome) return cells - 1 - cell;
  const std::size_t side = side_of_square(cells);
  return cell % side * side + cell / side;
}

std::optional<RuleFault> check_rule(const Rule& rule, CellsView cells, Range domain) {
  switch (rule.pattern) {
    case Pattern::Palindrome:
    case Pattern::Symmetric:
      return check_mirror(cells, rule.pattern);
    case Pattern::Balanced:
      return check_balance(cells);
    case Pattern::Convex:
      return check_convex(cells);
    case Pattern::GeneralPosition:
      return find_three_on_a_line(cells);
    case Pattern::None:
      break;
  }
  if (rule.graph) return check_graph(rule, cells, domain.size());
  if (rule.permutation && std::max<Wide>(domain.size(), 0) != std::ssize(cells)) {
    return RuleFault{{}, fmt::format("its length is {}, not {}", cells.size(), domain.size())};
  }
  if (rule.direction != 0) {
    if (auto fault = find_disorder(cells, rule.direction)) return fault;
  }
  return rule.distinct ? find_repeat(cells, rule.members.size()) : std::nullopt;
}

}  // namespace judge::inputs
