#pragma once
// Text measured in a terminal's columns, where a Hangul syllable takes two and an accent none.
// All of these take one line of printable text without tabs.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// Makes such a line of any bytes without a line end.
std::string printable_row(std::string_view bytes);

std::size_t columns_of(std::string_view text);
/// The longest start of `text` that fits.
std::string_view first_columns(std::string_view text, std::size_t columns);

/// `text`, or as much as fits with "…" in place of its end or its middle.
std::string cut_end(std::string_view text, std::size_t columns);
std::string cut_middle(std::string_view text, std::size_t columns);

/// `text` in pieces that fit, broken at a space where there is one.
std::vector<std::string> wrap(std::string_view text, std::size_t columns);

std::string align_left(std::string_view text, std::size_t columns);
std::string align_right(std::string_view text, std::size_t columns);

}  // namespace judge
