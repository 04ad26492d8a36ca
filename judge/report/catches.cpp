#include "report/catches.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/lists.h"
#include "base/text.h"
#include "report/columns.h"
#include "report/summary.h"

namespace judge {
namespace {

constexpr std::size_t kMostCaseRows = 100;
constexpr std::size_t kWidestCaseName = 40;

using Caught = std::vector<const SubmissionResult*>;

struct CatchRow {
  std::string name;
  std::map<std::size_t, Verdict> verdicts;  ///< By the solution's place among those caught.
  bool is_sole = false;
};

/// The cases that catch something, in case order.
std::vector<CatchRow> catch_rows(const Caught& caught) {
  std::map<std::pair<std::size_t, std::string_view>, CatchRow> by_place;
  for (std::size_t column = 0; column < caught.size(); ++column) {
    const std::vector<CaseResult>& cases = caught[column]->cases;
    const CaseResult* sole = sole_catch(*caught[column]);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (!catches(cases[i])) continue;
      CatchRow& row = by_place[{i, cases[i].name}];
      row.name = cases[i].name;
      row.verdicts[column] = cases[i].verdict;
      row.is_sole = row.is_sole || sole == &cases[i];
    }
  }
  return transformed(by_place, [](const auto& entry) { return entry.second; });
}

void show_legend(Screen& screen, const Caught& caught) {
  std::vector<Line> rows{{{""}, {"solution"}, {"caught by"}}};
  for (const SubmissionResult* solution : caught) {
    const CaseResult* sole = sole_catch(*solution);
    const auto count = std::ranges::count_if(solution->cases, catches);
    rows.push_back({{std::to_string(rows.size())},
                    {short_name(*solution)},
                    sole != nullptr ? Span{"only " + sole->name, Style::Warning}
                                    : Span{count_of(count, "case")}});
  }
  screen.table(std::move(rows), "rll");
}

/// Columns that do not fit beside the others go to a further table.
void show_matrix(Screen& screen, const std::vector<CatchRow>& rows, std::size_t columns) {
  std::size_t name_width = 0;
  for (const CatchRow& row : rows)
    name_width = std::max(name_width, columns_of(printable_line(row.name)));
  const std::size_t taken = std::min(name_width, kWidestCaseName) + 4;
  const std::size_t column_width = 2 + std::to_string(columns).size();
  const std::size_t step =
      (std::max(screen.display().width, taken + column_width) - taken) / column_width;
  for (std::size_t first = 0; first < columns; first += step) {
    const std::size_t end = std::min(columns, first + step);
    std::vector<Line> table{{{"case"}}};
    for (std::size_t column = first; column < end; ++column)
      table[0].push_back({std::to_string(column + 1)});
    for (const CatchRow& row : rows) {
      if (row.verdicts.lower_bound(first) == row.verdicts.lower_bound(end)) continue;
      Line& line = table.emplace_back(
          Line{row.is_sole ? Span{row.name + " *", Style::Warning} : Span{row.name}});
      for (std::size_t column = first; column < end; ++column) {
        const auto found = row.verdicts.find(column);
        line.push_back(
            found == row.verdicts.end()
                ? Span{"·", Style::Dim}
                : Span{std::string(name_of(found->second).substr(0, 1)), style_of(found->second)});
      }
    }
    screen.gap();
    screen.table(std::move(table), "l" + std::string(end - first, 'r'));
  }
}

void show_catches_of(Screen& screen, const Caught& caught) {
  screen.gap();
  screen.line({{caught[0]->problem, Style::Bold}, {" · which case catches what"}});
  show_legend(screen, caught);

  std::vector<CatchRow> rows = catch_rows(caught);
  const std::size_t catching = rows.size();
  const std::size_t sole = std::ranges::count(rows, true, &CatchRow::is_sole);
  std::size_t room = kMostCaseRows - std::min(kMostCaseRows, sole);
  std::vector<CatchRow> shown;
  for (CatchRow& row : rows) {
    if (!row.is_sole && room == 0) continue;
    if (!row.is_sole) --room;
    shown.push_back(std::move(row));
  }
  show_matrix(screen, shown, caught.size());
  screen.gap();
  screen.line(
      "  W wrong answer · T time · M memory · O output · R crash · * alone catches a solution",
      Style::Dim);
  screen.line(fmt::format("  Of {}: {} catching something, {} alone{}.",
                          count_of(caught[0]->cases.size(), "case"), catching, sole,
                          shown.size() < catching ? fmt::format(", {} not shown (--json has them)",
                                                                catching - shown.size())
                                                  : ""));
}

}  // namespace

void show_catches(Screen& screen, const std::vector<SubmissionResult>& submissions) {
  std::map<std::string_view, Caught> by_problem;
  for (const SubmissionResult& submission : submissions) {
    if (std::ranges::any_of(submission.cases, catches))
      by_problem[submission.problem].push_back(&submission);
  }
  for (const auto& [problem, caught] : by_problem) show_catches_of(screen, caught);
}

}  // namespace judge
