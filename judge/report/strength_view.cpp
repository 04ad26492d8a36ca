#include "report/strength_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/json_file.h"
#include "base/lists.h"
#include "base/text.h"
#include "report/search_view.h"
#include "report/summary.h"

namespace judge {
namespace {

/// A longer input is not printed in a report.
constexpr std::size_t kLongestReportedInput = 4 * kKiB;
/// A change is shown with this many bytes of the code on either side.
constexpr std::size_t kChangeContext = 16;

std::size_t count_with(const Strength& strength, Fate fate) {
  return std::ranges::count(strength.mutants, fate, &MutantResult::fate);
}

/// "i < n → i <= n", without the far ends that the two have in common.
std::string change_of(const MutantResult& mutant) {
  const std::string_view before = mutant.before;
  const std::string_view after = mutant.after;
  if (after.empty() || after == "pass") return fmt::format("{} → (removed)", before);
  const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  const std::size_t tail = std::min<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
          before.rbegin(),
      std::min(before.size(), after.size()) - head);
  // The cuts are at spaces, so that no word or character is split.
  const std::size_t start =
      head > kChangeContext ? before.rfind(' ', head - kChangeContext) + 1 : 0;
  const std::size_t space = before.find(' ', before.size() - tail + kChangeContext);
  const std::size_t dropped = space == std::string_view::npos ? 0 : before.size() - space;
  const auto part = [&](std::string_view text) {
    return fmt::format("{}{}{}", start > 0 ? "… " : "",
                       text.substr(start, text.size() - dropped - start), dropped > 0 ? " …" : "");
  };
  return part(before) + " → " + part(after);
}

std::string name_of_case(const ProposedCase& proposed) {
  return proposed.saved_as.empty() ? proposed.label : proposed.saved_as.back();
}

void show_survivors(Screen& screen, const Strength& strength) {
  if (count_with(strength, Fate::Survived) == 0) return;
  screen.gap();
  screen.line("No input was found for these mutants. Each may be as right as the reference:");
  const std::string file = Path(strength.reference).filename();
  for (const MutantResult& mutant : strength.mutants) {
    if (mutant.fate != Fate::Survived) continue;
    screen.row({{fmt::format("  {}:{:<4} ", file, mutant.line), Style::Dim}, {change_of(mutant)}});
  }
}

void show_cases(Screen& screen, const Strength& strength) {
  if (strength.cases.empty()) return;
  std::vector<Line> rows{{{"case"}, {"bytes"}, {"purpose"}}};
  for (const ProposedCase& proposed : strength.cases) {
    rows.push_back(
        {{name_of_case(proposed)}, {std::to_string(proposed.input.size())}, {proposed.purpose}});
  }
  screen.gap();
  screen.table(std::move(rows), "lrl");
}

void show_attacked(Screen& screen, const Strength& strength) {
  if (strength.attacked.empty() && strength.rejected == 0) return;
  const auto is_exposed = [](const AttackedProgram& program) {
    return program.exposed_by.has_value();
  };
  const auto exposed = std::ranges::count_if(strength.attacked, is_exposed);
  screen.line(fmt::format("{}: {} caught, {} exposed, {} passed every input",
                          count_of(strength.attacked.size() + strength.rejected, "program"),
                          strength.rejected, exposed, std::ssize(strength.attacked) - exposed));
  for (const AttackedProgram& program : strength.attacked) {
    if (!program.exposed_by) continue;
    screen.row({{fmt::format("  {:5}", name_of(program.verdict)), style_of(program.verdict)},
                {program.source},
                {"  " + name_of_case(strength.cases[*program.exposed_by]), Style::Dim}});
  }
}

}  // namespace

void show_strength(Screen& screen, const std::string& problem, const Strength& strength,
                   const std::vector<NextStep>& steps) {
  if (!strength.brute_force.empty()) {
    screen.line(fmt::format("{} disagrees with {}. Correct one of them first.", strength.reference,
                            strength.brute_force),
                Style::Bad);
    return show_search(screen, strength.disagreement, "", steps);
  }
  show_survivors(screen, strength);
  show_cases(screen, strength);
  screen.gap();
  for (const std::string& bound : strength.unreached_bounds) {
    screen.line("No input was found that reaches " + bound + ".", Style::Warning);
  }
  screen.line(fmt::format("{} of {}: {} caught, {} exposed, {} survived",
                          count_of(strength.mutants.size(), "mutant"), strength.reference,
                          count_with(strength, Fate::Caught), count_with(strength, Fate::Exposed),
                          count_with(strength, Fate::Survived)));
  show_attacked(screen, strength);
  const std::string cases = count_of(strength.cases.size(), "case");
  screen.line({strength.cases.empty()
                   ? Span{"No case was found that " + problem + " lacks", Style::Good}
               : strength.cases[0].saved_as.empty()
                   ? Span{problem + " lacks " + cases, Style::Warning}
                   : Span{"Added " + cases + " to " + problem, Style::Bold},
               {fmt::format(" · {} tried · {}", count_of(strength.inputs, "input"),
                            format_time(strength.seconds * 1000))}});
  screen.next_steps(steps);
}

std::string to_json(const Strength& strength) {
  Json object{{"format", 1},
              {"ok", strength.ok()},
              {"mutants",
               {{"total", strength.mutants.size()},
                {"caught", count_with(strength, Fate::Caught)},
                {"exposed", count_with(strength, Fate::Exposed)},
                {"survived", count_with(strength, Fate::Survived)}}},
              {"reference", printable(strength.reference)},
              {"description", name_of(strength.description)},
              {"inputs", strength.inputs},
              {"seconds", strength.seconds},
              {"counterexample", nullptr}};
  for (const char* list : {"exposed", "passed", "added", "cases", "survivors"}) {
    object[list] = Json::array();
  }
  for (const AttackedProgram& program : strength.attacked) {
    object[program.exposed_by ? "exposed" : "passed"].push_back(printable(program.source));
  }
  for (std::size_t i = 0; i < strength.cases.size(); ++i) {
    const ProposedCase& proposed = strength.cases[i];
    for (const std::string& name : proposed.saved_as) object["added"].push_back(printable(name));
    const bool is_short = proposed.input.size() <= kLongestReportedInput;
    Json entry{{"name", printable(name_of_case(proposed))},
               {"purpose", proposed.purpose},
               {"bytes", proposed.input.size()},
               {"input", is_short ? Json(printable(proposed.input)) : Json()},
               {"exposes", Json::array()}};
    for (const AttackedProgram& program : strength.attacked) {
      if (program.exposed_by == i) entry["exposes"].push_back(printable(program.source));
    }
    object["cases"].push_back(std::move(entry));
  }
  for (const MutantResult& mutant : strength.mutants) {
    if (mutant.fate != Fate::Survived) continue;
    object["survivors"].push_back({{"line", mutant.line},
                                   {"mistake", mutant.mistake},
                                   {"before", printable(mutant.before)},
                                   {"after", printable(mutant.after)}});
  }
  object["unreached_bounds"] = strength.unreached_bounds;
  object["warnings"] = transformed(strength.warnings, printable);
  if (!strength.brute_force.empty()) {
    object["brute_force"] = printable(strength.brute_force);
    object["counterexample"] = parse_own_json(to_json(strength.disagreement))["counterexample"];
  }
  return dump_json(object, 2) + "\n";
}

}  // namespace judge
