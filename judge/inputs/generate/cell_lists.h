#pragma once
// A grid that is given as a list of its marked cells, such as obstacles. Random cells almost never
// form a wall.

#include <array>
#include <cstdint>
#include <optional>

#include "inputs/spec/description.h"

namespace judge::inputs {

/// The two coordinates, if each item of `block` is a cell.
std::optional<std::array<Id, 2>> cell_of(const Description& description, Id block);

/// If `id` is the width of such a grid: the most at which the list can hold two walls.
std::optional<std::int64_t> width_for_walls(const Description& description, Id id);

/// Cell `item` of walls that leave one winding corridor, as column and row from 0. Every other row
/// is a wall, with its gap at the right and the left in turn. `width` is at least 2.
std::array<std::int64_t, 2> wall_cell(std::int64_t item, std::int64_t width);

}  // namespace judge::inputs
