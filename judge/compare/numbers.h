#pragma once

#include <string_view>

#include "model/comparison.h"

namespace judge {

/// Whether both tokens are finite decimal numbers, and `got` is within either tolerance of
/// `expected`. A difference of exactly the tolerance is within it.
bool numbers_match(std::string_view got, std::string_view expected, const Comparison& comparison);

}  // namespace judge
