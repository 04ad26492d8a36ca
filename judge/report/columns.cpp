#include "report/columns.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <clocale>
#include <cwchar>

#include "base/text.h"

namespace judge {
namespace {

/// Removes the first character of `text`, and returns its width.
std::size_t take_character(std::string_view& text) {
  const char* next = text.begin();
  const auto character = boost::locale::utf::utf_traits<char>::decode(next, text.end());
  text = {next, text.end()};
  if (character < 0x80) return 1;
  // wcwidth goes by the locale, and the user's may be empty.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  const int width = wcwidth(static_cast<wchar_t>(character));
  uselocale(previous);
  return width < 0 ? 1 : width;
}

std::string padding(std::string_view text, std::size_t columns) {
  return std::string(columns - std::min(columns, columns_of(text)), ' ');
}

}  // namespace

std::string printable_row(std::string_view bytes) {
  return replace_all(printable(bytes), "\t", "    ");
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) columns += take_character(text);
  return columns;
}

std::string_view first_columns(std::string_view text, std::size_t columns) {
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = text.size() - rest.size();
    used += take_character(rest);
    if (used > columns) return text.substr(0, size);
  }
  return text;
}

std::string cut_end(std::string_view text, std::size_t columns) {
  if (first_columns(text, columns).size() == text.size()) return std::string(text);
  return columns == 0 ? "" : std::string(first_columns(text, columns - 1)) + "…";
}

std::string cut_middle(std::string_view text, std::size_t columns) {
  std::size_t width = columns_of(text);
  if (width <= columns || columns == 0) return cut_end(text, columns);
  // The end of a path says more than its start, and its last part most of all.
  const std::size_t slash = text.rfind('/');
  const std::size_t last = slash == std::string_view::npos ? width : columns_of(text.substr(slash));
  const std::string_view start =
      first_columns(text, last < columns ? columns - 1 - last : columns / 3);
  const std::size_t room = columns - 1 - columns_of(start);
  while (width > room) width -= take_character(text);
  return std::string(start) + "…" + std::string(text);
}

std::vector<std::string> wrap(std::string_view text, std::size_t columns) {
  std::vector<std::string> pieces;
  do {
    std::string_view piece = first_columns(text, std::max<std::size_t>(columns, 2));
    const std::size_t space = text.rfind(' ', piece.size());
    const bool at_space =
        piece.size() < text.size() && space != std::string_view::npos && space > piece.size() / 2;
    if (at_space) piece = text.substr(0, space);
    pieces.emplace_back(piece);
    text.remove_prefix(piece.size() + (at_space ? 1 : 0));
  } while (!text.empty());
  return pieces;
}

std::string align_left(std::string_view text, std::size_t columns) {
  return std::string(text) + padding(text, columns);
}

std::string align_right(std::string_view text, std::size_t columns) {
  return padding(text, columns) + std::string(text);
}

}  // namespace judge
