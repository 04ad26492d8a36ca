#include "report/colours.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "base/text.h"
#include "report/columns.h"

namespace judge {
namespace {

constexpr std::string_view kSequenceStart = "\x1b[";

/// The parameters of ECMA-48's "select graphic rendition" that are in force.
struct Rendition {
  std::string weight;
  std::string slant;
  std::string underline;
  std::string foreground;
  std::string background;

  void apply(std::string_view parameters) {
    std::vector<int> codes;
    for (std::size_t at = 0; at <= parameters.size();) {
      const std::size_t end = std::min(parameters.find(';', at), parameters.size());
      std::from_chars(parameters.data() + at, parameters.data() + end, codes.emplace_back());
      at = end + 1;
    }
    for (std::size_t i = 0; i < codes.size(); ++i) {
      const int code = codes[i];
      std::string text = std::to_string(code);
      if (code == 38 || code == 48) {
        // 5 is followed by one of 256 colours, and 2 by red, green and blue.
        const int form = i + 1 < codes.size() ? codes[i + 1] : 0;
        const std::size_t last = i + (form == 5 ? 2 : 4);
        if ((form != 5 && form != 2) || last >= codes.size()) return;
        while (i < last) text += ";" + std::to_string(codes[++i]);
      }
      if (code == 0) *this = {};
      if (code == 1 || code == 2 || code == 22) weight = text;
      if (code == 3 || code == 23) slant = text;
      if (code == 4 || code == 24) underline = text;
      if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) foreground = text;
      if ((code >= 40 && code <= 49) || (code >= 100 && code <= 107)) background = text;
    }
  }

  std::string parameters() const {
    std::vector<std::string> parts{weight, slant, underline, foreground, background};
    std::erase(parts, "");
    return join(parts, ";");
  }
};

}  // namespace

std::vector<Line> coloured_lines(std::string_view text) {
  std::vector<Line> lines;
  Rendition rendition;
  for (std::string_view rest : split_lines(text)) {
    Line& line = lines.emplace_back();
    const auto add = [&](std::string_view bytes) {
      if (bytes.empty()) return;
      line.push_back({.text = printable_row(bytes), .colour = rendition.parameters()});
    };
    for (std::size_t at = 0; (at = rest.find(kSequenceStart, at)) != std::string_view::npos;) {
      const std::size_t start = at + kSequenceStart.size();
      const std::size_t end = rest.find_first_not_of("0123456789;", start);
      if (end == std::string_view::npos || rest[end] != 'm') {
        at = start;
        continue;
      }
      add(rest.substr(0, at));
      rendition.apply(rest.substr(start, end - start));
      rest.remove_prefix(end + 1);
      at = 0;
    }
    add(rest);
  }
  // A final reset often follows the last line end.
  if (!text.ends_with('\n') && !lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::vector<Line> broken_into_rows(const Line& line, std::size_t columns, std::size_t most_rows) {
  std::vector<Line> rows(1);
  // One column is kept for the "…".
  std::size_t room = columns - 1;
  for (const Span& span : line) {
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::string_view piece = first_columns(rest, room);
      rows.back().push_back({std::string(piece), span.style, span.colour});
      room -= columns_of(piece);
      rest.remove_prefix(piece.size());
      if (rest.empty()) break;
      if (rows.size() == most_rows) {
        rows.back().push_back({"…", Style::Dim});
        return rows;
      }
      rows.emplace_back();
      room = columns - 1;
    }
  }
  return rows;
}

}  // namespace judge
