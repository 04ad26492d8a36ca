#pragma once
// A habit is a condition that all cases meet, and that may be chance or a rule of the problem. It
// is too weak for a draft, but an input that keeps it is more likely valid.

#include <string>
#include <vector>

#include "inputs/describe/conditions/sheet.h"

namespace judge::describe {

/// Further lines for a finished sheet, with all of which inputs can still be made. The sheet's
/// layout gets the names that they use.
std::vector<std::string> find_habits(Sheet& sheet);

}  // namespace judge::describe
