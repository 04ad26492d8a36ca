#pragma once
// Gives planned lists the pattern that a rule demands.

#include <span>
#include <vector>

#include "inputs/generate/dice.h"

namespace judge::inputs {

/// The planned values of one member of a rule, and the range that they must keep to.
struct Column {
  std::vector<std::int64_t>* values = nullptr;
  Range range;
};

/// The columns are equally long. False when the pattern was not reached.
bool arrange(Dice& random, Pattern pattern, std::span<const Column> columns);

}  // namespace judge::inputs
