#pragma once
// What the generator proposes for each value of a list. A shape needs the list as a whole, so
// it is planned when the list starts. Constraints may still change it value by value.

#include <cstdint>
#include <optional>
#include <vector>

#include "inputs/generate/dice.h"
#include "inputs/generate/style.h"
#include "inputs/spec/state.h"

namespace judge::inputs {

class Plans {
 public:
  Plans(const Description& description, const State& state, Dice& random, const Style& style);

  /// Plans the lists that start with `block`. False when one of them is impossible.
  bool start(Id block);
  /// `item` is the place of the value in its plan: the items of the blocks from root(id) inwards,
  /// read as the digits of one number.
  std::int64_t propose(Id id, std::size_t item, Range range);
  Id root(Id id) const { return plans_[id].root; }
  /// Whether the plan already makes the variable obey its rules.
  bool is_exact(Id id) const { return plans_[id].exact; }

 private:
  /// For places, and for values whose bounds move and which therefore cannot be planned ahead.
  enum class Leaning { Anywhere, Low, High, Notable, Rising, Falling };

  /// In a long list, every kLanes-th value moves in equal steps.
  struct Lane {
    std::int64_t start = 0;
    Wide step = 0;
  };

  struct Plan {
    Id root = kFile;
    std::vector<std::int64_t> values;
    Leaning leaning = Leaning::Anywhere;
    bool exact = false;
    std::vector<std::optional<Lane>> lanes;  ///< Empty when they are not used.
  };

  bool is_known_before(Id block, const Expression& formula) const;
  bool is_steady_in(Id block, const Variable& variable) const;
  bool plan_values(Id id, Leaning of_places);
  void plan_walls(Id block);
  bool plan_pattern(const Rule& rule);
  bool plan_graph(const Rule& rule);
  Leaning leaning_for(Id id);
  void plan_lanes(Id block);
  std::int64_t planned(Id id, std::size_t item, Range range);
  Lane start_lane(Id id, std::size_t item, Range range);
  std::int64_t lean(Leaning leaning, Range range);
  std::int64_t items_in(Id block) const;

  const Description& description_;
  const State& state_;
  Dice& random_;
  const Style& style_;
  std::vector<Plan> plans_;              ///< By variable.
  std::int64_t latest_ = 0;              ///< The value that was proposed last.
  std::vector<std::vector<Id>> rooted_;  ///< By block.
};

}  // namespace judge::inputs
