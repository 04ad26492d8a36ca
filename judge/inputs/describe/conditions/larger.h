#pragma once
// Samples are short so that people can read them, and most problems allow far larger inputs.

#include <string>

#include "inputs/describe/conditions/sheet.h"

namespace judge::describe {

/// The text of the finished sheet, with the bounds that contests often have in place of its guessed
/// sizes. The values in lists keep their ranges. Empty when no size is guessed.
std::string with_larger_sizes(Sheet sheet);

}  // namespace judge::describe
