#pragma once

#include <optional>
#include <string>

#include "formats/workspace/workspace.h"

namespace judge {

/// The problem whose name or alias stands in `text` as whole words, in any letter case: "sum" in
/// "hw1_sum", "1520" in "boj1520", "two-sum" in "TwoSum". A name gives way to a longer one that
/// covers it. Throws UserError where two problems fit.
std::optional<std::string> problem_named_in(const std::string& text, const Workspace& workspace);

}  // namespace judge
