#include "report/verification.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/text.h"
#include "report/json.h"
#include "report/summary.h"

namespace judge {
namespace {

constexpr std::size_t kShownOfACheck = 10;

Span label(std::string_view word, Style style) { return {fmt::format("  {:<9}", word), style}; }

Span check_name(const std::string& check) {
  return {fmt::format("{:<12}", replace_all(check, "_", " ")), Style::Dim};
}

void show_findings(Screen& screen, const Verification& verification, Severity severity,
                   const Span& mark) {
  std::map<std::string, std::size_t> counts;
  for (const Finding& finding : verification.findings) {
    if (finding.severity != severity || ++counts[finding.check] > kShownOfACheck) continue;
    screen.line({mark,
                 check_name(finding.check),
                 {finding.subject.empty() ? "" : finding.subject + ": ", Style::Bold},
                 {finding.message}});
  }
  for (const auto& [check, count] : counts) {
    if (count <= kShownOfACheck) continue;
    screen.line({mark,
                 check_name(check),
                 {fmt::format("and {} more; --json lists all", count - kShownOfACheck)}});
  }
}

Json findings_json(const Verification& verification, Severity severity) {
  Json list = Json::array();
  for (const Finding& finding : verification.findings) {
    if (finding.severity != severity) continue;
    list.push_back({{"check", finding.check},
                    {"subject", finding.subject.empty() ? Json() : Json(finding.subject)},
                    {"message", printable(finding.message)}});
  }
  return list;
}

Json time_json(const std::optional<TimeAdvice>& advice) {
  if (!advice) return {};
  const auto or_null = [](const std::optional<double>& value) {
    return value ? Json(*value) : Json();
  };
  return {{"limit", advice->limit},
          {"slowest_accepted", advice->slowest_accepted},
          {"fastest_too_slow", or_null(advice->fastest_too_slow)},
          {"too_slow_was_stopped", advice->too_slow_was_stopped},
          {"suggested", or_null(advice->suggested)}};
}

Json catches_json(const std::string& problem, const Report& report) {
  Json list = Json::array();
  for (const SubmissionResult& submission : report.submissions) {
    if (submission.problem != problem) continue;
    std::vector<std::string> names;
    for (const CaseResult& result : submission.cases) {
      if (catches(result)) names.push_back(result.name);
    }
    if (names.empty()) continue;
    list.push_back({{"source", submission.source},
                    {"cases", names},
                    {"alone", sole_catch(submission) != nullptr}});
  }
  return list;
}

Json cases_run_json(const std::string& problem, const Report& report) {
  Json counts = Json::object();
  for (const SubmissionResult& submission : report.submissions) {
    if (submission.problem == problem) counts[submission.source] = CaseTotals(submission).run();
  }
  return counts;
}

}  // namespace

void show_verifications(Screen& screen, const std::vector<Verification>& verifications,
                        const Report& report) {
  const std::vector<ProblemError>& errors = report.errors;
  std::size_t faults = 0;
  std::size_t warnings = 0;
  std::size_t updated = 0;
  for (const Verification& one : verifications) {
    screen.gap();
    screen.line({{one.problem, Style::Bold},
                 {fmt::format(" · {} · {}", count_of(one.cases, "case"),
                              count_of(one.solutions, "solution"))}});
    for (const std::string& name : one.updated) {
      screen.line({label("updated", Style::Warning), check_name("answer"), {name}});
    }
    show_findings(screen, one, Severity::Passed, label("ok", Style::Good));
    show_findings(screen, one, Severity::Warning, label("warning", Style::Warning));
    show_findings(screen, one, Severity::Fault, label("FAULT", Style::Bad));
    faults += one.count(Severity::Fault);
    warnings += one.count(Severity::Warning);
    updated += one.updated.size();
  }
  screen.gap();
  for (const ProblemError& error : errors) screen.error(explanation(error));

  std::string facts = " · " + count_of(verifications.size(), "problem");
  if (warnings > 0) facts += " · " + count_of(warnings, "warning");
  if (updated > 0) facts += " · " + count_of(updated, "answer") + " updated";
  if (faults > 0 && !errors.empty()) facts += " · " + count_of(errors.size(), "error");
  Span headline{"Verified", Style::Good};
  if (has_open_gap(report.gaps)) headline = {"Not verified: a part was left out", Style::Bad};
  if (!errors.empty()) headline = {count_of(errors.size(), "error"), Style::Bad};
  if (faults > 0) headline = {count_of(faults, "fault"), Style::Bad};
  screen.line({headline, {facts}});
}

std::string to_json(const std::vector<Verification>& verifications, const Report& report, bool ok) {
  Json json = {{"format", kReportFormat},
               {"ok", ok},
               {"problems", Json::array()},
               {"errors", Json::array()}};
  for (const Verification& one : verifications) {
    const bool has_gap = std::ranges::any_of(
        report.gaps, [&](const Gap& gap) { return !gap.is_allowed && gap.problem == one.problem; });
    json["problems"].push_back({{"problem", one.problem},
                                {"ok", one.count(Severity::Fault) == 0 && !has_gap},
                                {"cases", one.cases},
                                {"solutions", one.solutions},
                                {"faults", findings_json(one, Severity::Fault)},
                                {"warnings", findings_json(one, Severity::Warning)},
                                {"updated", one.updated},
                                {"time_limit", time_json(one.time_limit)},
                                {"catches", catches_json(one.problem, report)},
                                {"cases_run", cases_run_json(one.problem, report)}});
  }
  if (!report.gaps.empty()) json["gaps"] = gaps_json(report.gaps);
  for (const ProblemError& error : report.errors) {
    json["errors"].push_back({{"problem", error.problem}, {"message", printable(error.message)}});
  }
  return dump_json(json, 2) + '\n';
}

}  // namespace judge
