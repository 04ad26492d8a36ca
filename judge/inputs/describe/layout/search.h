#pragma once
// Finds the simplest layout that reads all examples.

#include <cstddef>
#include <span>
#include <vector>

#include "inputs/describe/layout/reading.h"

namespace judge::describe {

struct LayoutSearch {
  std::optional<Layout> layout;  ///< Observed, and without names.
  /// Where the layout that read the most lines stopped.
  Cursor stuck;
};

/// With `has_tests`, the input must start with its number of tests.
LayoutSearch search_layouts(std::span<const Example> examples, bool has_tests);

}  // namespace judge::describe
