#include "report/search_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/lists.h"
#include "base/text.h"
#include "report/blocks.h"
#include "report/description_view.h"
#include "report/source_places.h"
#include "report/summary.h"

namespace judge {
namespace {

std::string history_of(const SearchResult& result) {
  const Counterexample& found = *result.counterexample;
  std::string text = found.seed ? fmt::format("found by run {} (seed {})", result.runs, *found.seed)
                                : "from " + found.stored_case + found.origin;
  text += " · ";
  if (found.values < found.values_found)
    text += fmt::format("shrunk from {} to ", found.values_found);
  text += count_of(found.values, "value");
  if (found.out_of_budget) text += " when the budget ran out";
  return text + " · " + format_time(result.seconds * 1000);
}

/// What was tried, and how near the solution came to its limits.
void show_coverage(Screen& screen, const SearchCoverage& coverage) {
  const auto row = [&](std::string_view label, const std::string& text) {
    screen.row({{fmt::format("  {:10}", label), Style::Dim}, {text}});
  };
  std::string inputs = "up to " + count_of(coverage.most_values, "value");
  if (coverage.full_size > 0) inputs += fmt::format(" · {} of the full size", coverage.full_size);
  if (coverage.sanitized > 0) inputs += fmt::format(" · {} with sanitizers", coverage.sanitized);
  if (coverage.exhausted) inputs += " · no others were found";
  row("inputs", inputs);
  const std::string checks = join(coverage.checks, ", ");
  if (!checks.empty()) row("checks", checks);
  const std::string unchecked = fmt::format("none: {}only crashes and limits were checked",
                                            checks.empty() ? "" : "besides those checks, ");
  row("compared", coverage.compared == 0 ? unchecked
                  : coverage.compared == coverage.inputs
                      ? "all"
                      : fmt::format("{}, up to {}", coverage.compared,
                                    count_of(coverage.most_values_compared, "value")));
  if (coverage.undecided > 0) {
    row("undecided",
        fmt::format("{} differ, and may be right: `judge scaffold checker`", coverage.undecided));
  }
  if (coverage.larger > 0)
    row("larger", count_of(coverage.larger, "more input") + ", checked for wrong answers only");
  const Limits& limits = coverage.limits;
  row("time", fmt::format("at most {}, {:.0f}% of the limit{}", format_time(coverage.cpu_ms),
                          coverage.cpu_ms / 10 / limits.cpu_seconds,
                          coverage.slowest.empty() ? "" : " · --from " + coverage.slowest));
  row("memory",
      fmt::format("at most {}, {:.0f}% of the limit", format_memory(coverage.memory_kib),
                  100 * static_cast<double>(coverage.memory_kib) / 1024 / limits.memory_mib));
  screen.gap();
}

void show_by_hand(Screen& screen, const std::vector<ShortRun>& runs) {
  if (runs.empty()) return;
  const auto on_one_line = [](const std::string& text) {
    return printable_line(replace_all(std::string(trim(text)), "\n", " / "));
  };
  std::vector<Line> rows{{{"input", Style::Dim}, {"your output", Style::Dim}}};
  const bool has_reference = runs[0].expected.has_value();
  if (has_reference) rows[0].push_back({"reference", Style::Dim});
  for (const auto& [input, output, expected] : runs) {
    rows.push_back({{on_one_line(input)}, {on_one_line(output)}});
    if (has_reference) rows.back().push_back({on_one_line(expected.value_or(""))});
  }
  screen.gap();
  screen.line("Check these answers by hand. A \"/\" stands for the end of a line.");
  screen.table(std::move(rows), has_reference ? "lll" : "ll");
  screen.gap();
}

Json json_of(const SearchCoverage& coverage) {
  const auto json_of_run = [](const ShortRun& run) {
    return Json{{"input", printable(run.input)},
                {"output", printable(run.output)},
                {"expected", run.expected ? Json(printable(*run.expected)) : Json()}};
  };
  return {{"inputs", coverage.inputs},
          {"compared", coverage.compared},
          {"undecided", coverage.undecided},
          {"checks", coverage.checks},
          {"by_hand", transformed(coverage.by_hand, json_of_run)},
          {"sanitized", coverage.sanitized},
          {"full_size", coverage.full_size},
          {"larger", coverage.larger},
          {"exhausted", coverage.exhausted},
          {"most_values", coverage.most_values},
          {"most_values_compared", coverage.most_values_compared},
          {"cpu_ms", coverage.cpu_ms},
          {"memory_kib", coverage.memory_kib},
          {"time_limit", coverage.limits.cpu_seconds},
          {"memory_limit", coverage.limits.memory_mib},
          {"slowest", coverage.slowest.empty() ? Json() : Json(coverage.slowest)}};
}

void show_sources(Screen& screen, const std::vector<SourceUse>& sources) {
  for (const auto& [name, seeds, seconds] : sources) {
    screen.row({{fmt::format("  {:14}", name), Style::Dim},
                {fmt::format("{:>12}  {}", count_of(seeds, "seed"), format_time(1000 * seconds))}});
  }
}

/// Whether the problem may forbid the input.
bool is_doubtful(const SearchResult& result) {
  const Counterexample& found = *result.counterexample;
  if (!found.stored_case.empty() && found.values == found.values_found) return false;
  return !found.broken_habits.empty() || found.larger_than_draft ||
         !what_to_check(result.description.value_or(DescriptionSource{})).empty();
}

/// Each completes "Check …".
std::vector<std::string> points_to_check(const SearchResult& result) {
  constexpr std::pair<Doubt, const char*> kAdvice[] = {
      {Doubt::Interpreter,
       "the time with --language pypy, if the site has PyPy. This was CPython."},
      {Doubt::CollidingKeys,
       "that the site has such tests, as Codeforces has after hacks. The numbers are chosen to "
       "collide in a hash table."},
      {Doubt::Sanitizers,
       "whether this fault can change the answer. The ordinary build did not crash."},
  };
  const Counterexample& found = *result.counterexample;
  std::vector<std::string> points;
  for (const auto& [doubt, advice] : kAdvice) {
    if (doubt == found.doubt) points.emplace_back(advice);
  }
  append(points, what_to_check(result.description.value_or(DescriptionSource{})));
  if (!found.broken_habits.empty()) {
    points.push_back("what every case meets, and this input does not: " +
                     join(found.broken_habits, "; "));
  }
  if (found.larger_than_draft)
    points.emplace_back(
        "that the problem allows this size. Inputs of the size of the cases passed.");
  return points;
}

std::vector<Block> blocks_with_objection(const Counterexample& found) {
  std::vector<Block> blocks = blocks_of(found.result);
  if (!found.objection || found.objection->other_label.empty()) return blocks;
  const Objection& objection = *found.objection;
  if (objection.other_input) blocks.push_back({"changed", excerpt_of(*objection.other_input)});
  blocks.push_back({objection.other_label, excerpt_of(objection.other_output), Keep::Start,
                    &found.result.evidence->output, Style::Warning});
  return blocks;
}

/// An accepted output is a failure only when it earns less than all of the points.
std::string message_of(const CaseResult& result) {
  if (result.verdict != Verdict::AC) return explanation(result);
  return fmt::format("short of full points: the checker gives {}{}{}",
                     result.points.value_or(result.multiplier.value_or(0)),
                     result.message.empty() ? "" : ". ", result.message);
}

Json json_of(const Counterexample& found) {
  Json object{{"input", printable(found.input)},
              {"expected", found.expected ? Json(printable(*found.expected)) : Json()},
              {"output", printable(found.output)},
              {"verdict", name_of(found.result.verdict)},
              {"seed", found.seed ? Json(*found.seed) : Json()},
              {"message", printable(message_of(found.result))},
              {"values", found.values},
              {"values_found", found.values_found},
              {"out_of_budget", found.out_of_budget}};
  if (!found.broken_habits.empty()) object["broken_habits"] = found.broken_habits;
  if (found.larger_than_draft) object["larger_than_draft"] = true;
  if (found.doubt != Doubt::None) object["suspicion"] = true;
  if (const std::optional<Objection>& objection = found.objection) {
    object["check"] = objection->check;
    object["message"] =
        printable(fmt::format("{} check: {}", objection->check, objection->message));
    if (objection->other_input) object["other_input"] = printable(*objection->other_input);
    if (!objection->other_label.empty())
      object["other_output"] = printable(objection->other_output);
  }
  if (found.doubt == Doubt::CollidingKeys) object["colliding_keys"] = true;
  for (const auto& [key, text] : {std::pair("diagnosis", &found.result.diagnosis),
                                  {"case", &found.stored_case},
                                  {"from", &found.origin},
                                  {"saved", &found.saved_as}}) {
    if (!text->empty()) object[key] = printable(*text);
  }
  return object;
}

}  // namespace

void show_search(Screen& screen, const SearchResult& result, const std::string& all_well,
                 const std::vector<NextStep>& steps, const std::string& source) {
  const std::size_t height = screen.display().height;
  const std::size_t room = height - std::min(height / 2, 6 + 2 * steps.size());
  show_sources(screen, result.sources);
  screen.gap();
  if (result.compile_error) {
    show_placed(screen, *result.compile_error, source, room);
    screen.gap();
    screen.line({{"CE", style_of(Verdict::CE)}, {" · it does not compile"}});
    return;
  }
  if (const std::optional<Counterexample>& found = result.counterexample) {
    screen.line(message_of(found->result), Style::Bold);
    show_evidence(screen, blocks_with_objection(*found), room, source);
    screen.gap();
    const Verdict verdict = found->result.verdict;
    const Span label = verdict == Verdict::AC
                           ? Span{"Partly right", style_of(Verdict::WA)}
                           : Span{std::string(name_of(verdict)), style_of(verdict)};
    screen.line({{found->doubt != Doubt::None ? "Perhaps " : "", Style::Warning},
                 label,
                 {is_doubtful(result) ? " if this input is allowed" : ""},
                 {" · " + history_of(result)}});
    for (const std::string& point : points_to_check(result))
      screen.line({{"Check ", Style::Warning}, {point}});
    if (!found->saved_as.empty()) screen.line("It is kept as the case " + found->saved_as + ".");
  } else {
    if (result.coverage) show_coverage(screen, *result.coverage);
    screen.line({{all_well, Style::Good}, {" · " + format_time(result.seconds * 1000)}});
    if (result.coverage && !result.compared &&
        std::ranges::count(result.coverage->checks, "others") == 0)
      screen.line("The answers themselves were not checked.", Style::Warning);
    if (result.coverage && result.coverage->undecided > 0)
      screen.line("Some outputs differ from the reference's, and were not judged.", Style::Warning);
    if (result.coverage) show_by_hand(screen, result.coverage->by_hand);
  }
  screen.next_steps(steps);
}

void show_failing_solutions(Screen& screen, const Addition& addition) {
  if (addition.solutions == 0) return;
  const bool several = addition.cases.size() > 1;
  const auto defeated = std::ranges::count_if(
      addition.failures, [](const SolutionFailure& each) { return each.failure.has_value(); });
  screen.gap();
  screen.line(fmt::format("{} {} of {}{}", several ? "They defeat" : "It defeats", defeated,
                          count_of(addition.solutions, "stored solution"),
                          defeated > 0 ? ":" : "."));
  std::vector<std::string> slow;
  for (const auto& [source, should_pass, failure] : addition.failures) {
    if (!failure) {
      slow.push_back(source);
      continue;
    }
    screen.row({{fmt::format("  {:5}", name_of(failure->verdict)), style_of(failure->verdict)},
                {source},
                {should_pass ? "  should be accepted" : "", Style::Warning},
                {several ? "  " + failure->name : "", Style::Dim}});
  }
  if (slow.empty()) return;
  screen.line("Too slow to wait for; `judge regress` runs them in full:", Style::Dim);
  for (const std::string& source : slow) screen.row({{"       " + source, Style::Dim}});
}

std::string to_json(const SearchResult& result) {
  Json object{
      {"format", 1},
      {"ok", result.ok()},
      {"runs", result.runs},
      {"counterexample", result.counterexample ? json_of(*result.counterexample) : Json()},
      {"seconds", result.seconds},
      {"compared", result.compared},
      {"description", result.description ? Json(name_of(result.description->origin)) : Json()}};
  if (result.description && result.description->is_drafted()) {
    object["guessed"] = result.description->guessed;
    object["unread"] = result.description->unread;
  }
  if (result.counterexample && is_doubtful(result)) object["counterexample"]["doubtful"] = true;
  for (const auto& [name, seeds, seconds] : result.sources)
    object["sources"][name] = {{"seeds", seeds}, {"seconds", seconds}};
  if (result.coverage) object["coverage"] = json_of(*result.coverage);
  if (result.compile_error) object["compile_error"] = printable(*result.compile_error);
  if (!result.warnings.empty()) object["warnings"] = transformed(result.warnings, printable);
  return dump_json(object, 2) + "\n";
}

std::string to_json(const Addition& addition) {
  Json object{{"format", 1},
              {"ok", true},
              {"added", transformed(addition.cases, printable)},
              {"defeated", Json::array()},
              {"too_slow", Json::array()}};
  for (const auto& [source, should_pass, failure] : addition.failures) {
    if (failure) {
      object["defeated"].push_back({{"source", printable(source)},
                                    {"case", printable(failure->name)},
                                    {"verdict", name_of(failure->verdict)}});
    } else {
      object["too_slow"].push_back(printable(source));
    }
  }
  return dump_json(object, 2) + "\n";
}

}  // namespace judge
