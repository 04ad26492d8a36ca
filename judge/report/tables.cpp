#include "report/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "report/columns.h"
#include "report/summary.h"

namespace judge {
namespace {

constexpr std::size_t kMostChangesListed = 20;

using Files = std::vector<const SubmissionResult*>;

Span verdict_span(Verdict verdict) { return {std::string(name_of(verdict)), style_of(verdict)}; }

void show_files(Screen& screen, const Files& files) {
  const bool scored =
      std::ranges::any_of(files, [](auto* file) { return file->score.has_value(); });
  const bool failed =
      std::ranges::any_of(files, [](auto* file) { return CaseTotals(*file).failed > 0; });
  std::vector<Line> rows{{{"file"},
                          {"verdict"},
                          {scored ? "score" : ""},
                          {"passed"},
                          {"time"},
                          {"memory"},
                          {failed ? "fails at" : ""}}};
  for (const SubmissionResult* file : files) {
    const CaseTotals totals(*file);
    Line& row = rows.emplace_back(Line{{file->source}, verdict_span(file->verdict)});
    row.push_back({format_score(file->score, file->max_score)});
    if (totals.run() == 0) continue;
    row.push_back({fmt::format("{}/{}", totals.passed, file->cases.size())});
    row.push_back({format_time(totals.slowest_ms)});
    row.push_back({format_memory(totals.peak_kib)});
    if (totals.first_failure != nullptr) row.push_back({totals.first_failure->name, Style::Dim});
  }
  screen.line(files.front()->problem, Style::Bold);
  screen.table(std::move(rows), "llrrrrl");
}

/// One person's files for one problem.
Span cell_of(const Files& files) {
  if (files.empty()) return {"–", Style::Dim};
  std::vector<std::string> verdicts;
  Style style = style_of(files.front()->verdict);
  for (const SubmissionResult* file : files) {
    verdicts.emplace_back(name_of(file->verdict));
    if (file->score) verdicts.back() += " " + format_score(file->score, {});
    if (style_of(file->verdict) != style) style = Style::Warning;
  }
  return {join(verdicts, ", "), style};
}

void show_people_by_problems(Screen& screen, const Files& files) {
  const auto natural = [](const std::string& a, const std::string& b) {
    return natural_less(a, b);
  };
  std::map<std::string, std::map<std::string, Files>, decltype(natural)> people;
  std::map<std::string, std::size_t, decltype(natural)> problem_widths;
  std::size_t name_width = 0;
  for (const SubmissionResult* file : files) {
    Files& cell = people[file->author][file->problem];
    cell.push_back(file);
    std::size_t& width = problem_widths[file->problem];
    width = std::max({width, columns_of(printable_line(file->problem)), cell_of(cell).text.size()});
    name_width = std::max(name_width, columns_of(printable_line(file->author)));
  }

  // Problems that do not fit beside the others go to a further table.
  for (auto next = problem_widths.begin(); next != problem_widths.end();) {
    std::vector<Line> rows{{{""}, {"solved"}}};
    std::size_t used = 2 + name_width + 2 + rows[0][1].text.size();
    do {
      rows[0].push_back({next->first});
      used += 2 + next->second;
      ++next;
    } while (next != problem_widths.end() && used + 2 + next->second <= screen.display().width);

    for (auto& [name, cells] : people) {
      const auto solved = std::ranges::count_if(cells, [](const auto& cell) {
        return std::ranges::any_of(cell.second, [](auto* f) { return f->verdict == Verdict::AC; });
      });
      Line row{{name, Style::Bold}, {fmt::format("{}/{}", solved, problem_widths.size())}};
      for (std::size_t i = row.size(); i < rows[0].size(); ++i) {
        row.push_back(cell_of(cells[rows[0][i].text]));
      }
      rows.push_back(std::move(row));
    }
    screen.gap();
    const std::string alignment = "lr" + std::string(rows[0].size() - 2, 'l');
    screen.table(std::move(rows), alignment);
  }
}

}  // namespace

void show_messages(Screen& screen, const Report& report) {
  for (const std::string& warning : report.warnings) screen.warning(warning);
  for (const ProblemError& error : report.errors) screen.error(explanation(error));
}

void show_groups(Screen& screen, const SubmissionResult& submission) {
  if (submission.groups.empty()) return;
  std::vector<Line> rows{{{""}, {"group"}, {"score"}}};
  for (const GroupScore& group : submission.groups) {
    rows.push_back(
        {verdict_span(group.verdict), {group.name}, {format_score(group.score, group.max_score)}});
  }
  screen.gap();
  screen.table(std::move(rows), "llr");
}

void show_changes(Screen& screen, const Changes& changes) {
  screen.gap();
  screen.line(changes.empty() ? "No change since the baseline." : "Since the baseline:",
              Style::Bold);
  // The worst comes last, where the eye is.
  auto kinds = changes.by_kind();
  std::ranges::reverse(kinds);
  for (const auto& [kind, members] : kinds) {
    if (members->empty()) continue;
    const Style style = !std::ranges::all_of(*members, &Change::ok) ? Style::Bad
                        : members == &changes.newly_passing         ? Style::Good
                                                                    : Style::Plain;
    screen.line(fmt::format("  {} {}", members->size(), kind), style);
    for (std::size_t i = 0; i < std::min(members->size(), kMostChangesListed); ++i) {
      const Change& change = (*members)[i];
      screen.line({{"    " + change.source}, {"  " + describe(change), Style::Dim}});
    }
    if (members->size() > kMostChangesListed) {
      screen.line(
          fmt::format("    … {} more (--json has them)", members->size() - kMostChangesListed),
          Style::Dim);
    }
  }
}

void show_people(Screen& screen, const Report& report) {
  Files files;
  for (const SubmissionResult& submission : report.submissions) {
    if (!submission.author.empty()) files.push_back(&submission);
  }
  if (files.empty()) return;
  screen.gap();
  if (std::ranges::all_of(files, [&](auto* file) { return file->problem == files[0]->problem; })) {
    show_files(screen, files);
  } else {
    show_people_by_problems(screen, files);
  }
}

}  // namespace judge
