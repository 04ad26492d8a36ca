// The inputs of the full size that a search for the slowest one starts from.

#include <algorithm>
#include <array>

#include "base/lists.h"
#include "inputs/generate/attempt.h"
#include "inputs/generate/cell_lists.h"
#include "inputs/generate/generate.h"
#include "inputs/generate/graphs.h"
#include "inputs/generate/sizes.h"

namespace judge::inputs {
namespace {

bool any_variable(const Description& description, const auto& holds) {
  for (Id id = 0; id < description.variables.size(); ++id) {
    if (holds(id, description.variables[id])) return true;
  }
  return false;
}

bool always(const Description& /*description*/) { return true; }

bool has_list(const Description& description) { return description.blocks.size() > 1; }

bool has_graph(const Description& description) {
  return std::ranges::any_of(description.rules, &Rule::graph);
}

bool may_have_pieces(const Description& description) {
  return std::ranges::any_of(description.rules,
                             [](const Rule& rule) { return rule.graph && allows_pieces(rule); });
}

/// A list of parents is a tree too.
bool has_tree_or_graph(const Description& description) {
  return has_graph(description) || any_variable(description, [&](Id, const Variable& variable) {
           return variable.points_into &&
                  description.variables[*variable.points_into].role == Role::Index;
         });
}

/// A list that a shape can fill: it holds more than the edges of a graph.
bool has_values(const Description& description) {
  return any_variable(description, [&](Id id, const Variable& variable) {
    const auto is_edge = [&](const Rule& rule) {
      return rule.graph && std::ranges::count(rule.members, id) > 0;
    };
    return variable.block != kFile && !variable.is_count && variable.extent.size() > 1 &&
           (variable.role == Role::Number || variable.role == Role::Symbol) &&
           std::ranges::none_of(description.rules, is_edge);
  });
}

bool has_grid(const Description& description) {
  return std::ranges::any_of(description.blocks, [&](const Block& block) {
    return block.is_array() && block.parent != kFile &&
           description.blocks[block.parent].body.size() == 2;
  });
}

bool has_cell_list(const Description& description) {
  return any_variable(description, [&](Id id, const Variable&) {
    return width_for_walls(description, id).has_value();
  });
}

bool has_ranges(const Description& description) {
  return any_variable(description, [&](Id, const Variable& variable) {
    return variable.block != kFile && std::ranges::any_of(variable.lower, [&](const Bound& bound) {
             return bound.limit.op == Op::Variable && !variable.is_count &&
                    description.variables[bound.limit.variable].block == variable.block;
           });
  });
}

bool has_two_counts(const Description& description) {
  return any_variable(description, [&](Id id, const Variable& variable) {
    return variable.is_count && !later_counts(description, id).empty();
  });
}

struct FullShape {
  const char* name;
  bool (*suits)(const Description&);
  Fill fill = Fill::Noise;
  Tree tree = Tree::Bushy;
  Sizes sizes = Sizes::Even;
};

constexpr std::array kFullShapes{
    FullShape{"random", always},
    FullShape{"path", has_tree_or_graph, Fill::Noise, Tree::Path},
    FullShape{"wide-ranges", has_ranges, Fill::WideRanges},
    FullShape{"walls", has_cell_list, Fill::Walls},
    FullShape{"highest", has_list, Fill::Highest, Tree::Deep},
    FullShape{"descending", has_values, Fill::Descending},
    FullShape{"ascending", has_values, Fill::Counting, Tree::Path},
    FullShape{"star", has_tree_or_graph, Fill::Noise, Tree::Star},
    FullShape{"lowest", has_values, Fill::Lowest},
    FullShape{"blocks", has_values, Fill::Blocks, Tree::Path},
    FullShape{"pieces", may_have_pieces, Fill::Noise, Tree::Pieces},
    FullShape{"many-tests", has_tests, Fill::Noise, Tree::Bushy, Sizes::ManyTests},
    FullShape{"slope", has_grid, Fill::Slope},
    FullShape{"corridor", has_grid, Fill::Corridor},
    FullShape{"first-size-largest", has_two_counts, Fill::Noise, Tree::Bushy, Sizes::FirstLargest},
    FullShape{"last-size-largest", has_two_counts, Fill::Noise, Tree::Bushy, Sizes::LastLargest},
    FullShape{"two-values", has_values, Fill::TwoValues},
    FullShape{"alternating", has_values, Fill::Alternating},
    FullShape{"peak", has_values, Fill::Peak},
    FullShape{"spiral", has_grid, Fill::Spiral},
    FullShape{"caterpillar", has_graph, Fill::Noise, Tree::Caterpillar},
    FullShape{"binary-tree", has_graph, Fill::Noise, Tree::Binary},
};

constexpr std::array kHashTables{Fill::LibstdcxxKeys, Fill::PythonDictKeys, Fill::PythonSetKeys,
                                 Fill::JavaKeys};

constexpr FullShape kMixed{"mixed", always, Fill::Any, Tree::Any};

std::vector<FullShape> shapes_for(const Description& description) {
  return filtered<FullShape>({kFullShapes.begin(), kFullShapes.end()},
                             [&](const FullShape& shape) { return shape.suits(description); });
}

}  // namespace

std::size_t count_full_shapes(const Description& description) {
  return shapes_for(description).size();
}

std::string full_shape_name(const Description& description, std::uint64_t shape) {
  const std::vector<FullShape> shapes = shapes_for(description);
  return shape < shapes.size() ? shapes[shape].name : kMixed.name;
}

std::optional<std::string> generate_full(const Description& description, std::uint64_t shape,
                                         std::size_t room, const Wishes& wishes) {
  const std::vector<FullShape> shapes = shapes_for(description);
  Dice random(shape, wishes);
  for (int tries = 0; tries < 3; ++tries) {
    const FullShape& named = shape < shapes.size() ? shapes[shape] : kMixed;
    // Equal strings, say, cannot be distinct. The size matters more than the shape.
    const Style style{Scale::Full,        tries == 0 ? named.fill : Fill::Noise,
                      named.tree,         named.sizes,
                      Magnitude::Highest, room};
    if (auto text = attempt(description, random, style)) return text;
  }
  return generate(description, shape, room > 0 ? Scale::Medium : Scale::Full, {}, wishes);
}

std::size_t count_hash_tables(const Description& description) {
  const bool has_keys = any_variable(description, [&](Id, const Variable& variable) {
    return variable.block != kFile && variable.role == Role::Number && !variable.is_count &&
           variable.decimals == 0 && !variable.points_into &&
           variable.extent.size() > Wide{kLongList};
  });
  const bool is_long = any_variable(description, [](Id, const Variable& variable) {
    return variable.is_count && variable.extent.high > std::int64_t{kLongList};
  });
  return has_keys && is_long ? kHashTables.size() : 0;
}

std::optional<std::string> generate_colliding(const Description& description, std::size_t table,
                                              const Wishes& wishes) {
  if (table >= count_hash_tables(description)) return std::nullopt;
  Dice random(table, wishes);
  return attempt(description, random,
                 {Scale::Full, kHashTables[table], Tree::Bushy, Sizes::Even, Magnitude::Highest});
}

}  // namespace judge::inputs
