#include "report/explain_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/text.h"
#include "report/search_view.h"

namespace judge {
namespace {

using SourceLines = std::vector<std::string_view>;

/// A repair keeps the number of every line, so the two are compared line by line. From 0.
std::vector<std::size_t> changed_lines(const SourceLines& before, const SourceLines& after) {
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (before[i] != after[i]) changed.push_back(i);
  }
  return changed;
}

/// With an empty last line where a repair has emptied it.
SourceLines lines_of_repair(const Repair& repair, const SourceLines& before) {
  SourceLines lines = split_lines(repair.source);
  lines.resize(before.size());
  return lines;
}

void show_repair(Screen& screen, const std::string& file, const SourceLines& before,
                 const Repair& repair) {
  const SourceLines after = lines_of_repair(repair, before);
  const std::vector<std::size_t> changed = changed_lines(before, after);
  const std::size_t width = fmt::format("{}:{}", file, changed.back() + 1).size() + 3;
  for (const std::size_t i : changed) {
    const std::string_view text = trim(after[i]);
    screen.line({{fmt::format("  {:{}}", fmt::format("{}:{}", file, i + 1), width), Style::Bold},
                 {std::string(trim(before[i]))}});
    screen.line({{fmt::format("  {:{}}", "try", width), Style::Good},
                 {text.empty() ? "(remove this line)" : std::string(text)}});
  }
  std::string passed = count_of(repair.stored_cases, "stored case");
  if (repair.compared > 0) passed += " and " + count_of(repair.inputs, "new input");
  screen.line(fmt::format("  With this change it passes {}.", passed));
  if (repair.compared == repair.inputs) return;
  screen.line(fmt::format("  On {} new inputs, only crashes and limits could be checked.",
                          repair.inputs - repair.compared),
              Style::Dim);
}

/// `suspects` between their neighbours, in the order of the file. Each has its rank before it.
void show_lines(Screen& screen, const std::string& file, const SourceLines& lines,
                const std::vector<std::size_t>& suspects) {
  const std::size_t width = fmt::format("1. {}:{}", file, lines.size()).size() + 3;
  for (std::size_t line = 1; line <= lines.size(); ++line) {
    if (std::ranges::none_of(suspects,
                             [&](std::size_t at) { return line + 1 >= at && line <= at + 1; })) {
      screen.gap();
      continue;
    }
    const auto rank = std::ranges::find(suspects, line);
    const bool is_suspect = rank != suspects.end();
    const std::string label =
        is_suspect ? fmt::format("{}. {}:{}", rank - suspects.begin() + 1, file, line) : "";
    screen.row({{fmt::format("  {:{}}", label, width), Style::Bold},
                {replace_all(replace_all(lines[line - 1], "\t", "  "), "\r", ""),
                 is_suspect ? Style::Plain : Style::Dim}});
  }
}

}  // namespace

void show_cause(Screen& screen, const std::string& file, const Explanation& explained) {
  const SourceLines lines = split_lines(explained.source);
  screen.gap();
  for (const Repair& repair : explained.repairs) show_repair(screen, file, lines, repair);
  if (!explained.repairs.empty()) return;
  if (!lines.empty()) {
    screen.line(explained.lines.empty()
                    ? "No line was found that is more likely to be at fault than the others."
                    : "The lines to look at, of which number 1 is the likeliest:");
  }
  show_lines(screen, file, lines, explained.lines);
  screen.gap();
  screen.line(explained.why_no_repair);
}

std::string to_json(const Explanation& explained) {
  Json object = parse_own_json(to_json(explained.search));
  object["lines"] = object["repairs"] = Json::array();
  for (const std::size_t line : explained.lines) object["lines"].push_back({{"line", line}});
  for (const Repair& repair : explained.repairs) {
    object["repairs"].push_back({{"line", repair.line},
                                 {"before", printable(repair.before)},
                                 {"after", printable(repair.after)},
                                 {"source", repair.source},
                                 {"inputs", repair.inputs},
                                 {"compared", repair.compared},
                                 {"cases", repair.stored_cases}});
  }
  // The source must still compile, so only bytes that JSON cannot hold are replaced.
  return dump_json(object, 2, /*only_ascii=*/true) + "\n";
}

std::string to_patch(const std::string& file, const Explanation& explained) {
  constexpr std::size_t kContext = 3;
  if (explained.repairs.empty()) return "";
  const SourceLines before = split_lines(explained.source);
  const SourceLines after = lines_of_repair(explained.repairs[0], before);
  const std::vector<std::size_t> changed = changed_lines(before, after);
  const std::size_t first = changed.front() - std::min(changed.front(), kContext);
  const std::size_t end = std::min(before.size(), changed.back() + 1 + kContext);
  std::string hunk;
  std::size_t removed = 0;
  for (std::size_t i = first; i < end; ++i) {
    const bool is_open = i + 1 == before.size() && !explained.source.ends_with('\n');
    const std::string_view line_end = is_open ? "\n\\ No newline at end of file\n" : "\n";
    const bool is_same = before[i] == after[i];
    hunk += fmt::format("{}{}{}", is_same ? ' ' : '-', before[i], line_end);
    if (is_same) continue;
    if (trim(after[i]).empty()) {
      ++removed;
    } else {
      hunk += fmt::format("+{}{}", after[i], line_end);
    }
  }
  // The tab ends a name that has spaces.
  return fmt::format("--- {0}\t\n+++ {0}\t\n@@ -{1},{2} +{1},{3} @@\n{4}", file, first + 1,
                     end - first, end - first - removed, hunk);
}

}  // namespace judge
