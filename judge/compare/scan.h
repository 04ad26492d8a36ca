#pragma once
// The two loops that every compared byte passes through, a vector at a time.

#include <cstddef>
#include <string_view>

namespace judge {

/// How many bytes at the front are the same. Only ASCII letters have a case.
std::size_t common_prefix(std::string_view a, std::string_view b, bool ignore_case);

std::size_t count_line_ends(std::string_view text);

}  // namespace judge
