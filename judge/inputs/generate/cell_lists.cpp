#include "inputs/generate/cell_lists.h"

#include <algorithm>

namespace judge::inputs {

std::optional<std::array<Id, 2>> cell_of(const Description& description, Id block) {
  const auto is_graph = [&](Id rule) { return description.rules[rule].graph; };
  if (std::ranges::any_of(description.blocks[block].rules, is_graph)) return std::nullopt;
  for (Id second = 1; second < description.variables.size(); ++second) {
    const Variable& x = description.variables[second - 1];
    const Variable& y = description.variables[second];
    // With one limit for both, they are as likely a range or an edge.
    if (x.block == block && y.block == block && x.points_into && y.points_into &&
        x.points_into != y.points_into) {
      return std::array<Id, 2>{second - 1, second};
    }
  }
  return std::nullopt;
}

std::optional<std::int64_t> width_for_walls(const Description& description, Id id) {
  for (Id block = 0; block < description.blocks.size(); ++block) {
    const auto cell = cell_of(description, block);
    const Expression& count = description.blocks[block].count;
    if (cell && description.variables[(*cell)[0]].points_into == id && count.op == Op::Variable)
      return description.variables[count.variable].extent.high / 2 + 1;
  }
  return std::nullopt;
}

std::array<std::int64_t, 2> wall_cell(std::int64_t item, std::int64_t width) {
  const std::int64_t wall = item / (width - 1);
  return {item % (width - 1) + wall % 2, 2 * wall + 1};
}

}  // namespace judge::inputs
