#include "cli/delivery.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/error.h"
#include "cli/options.h"
#include "report/csv.h"
#include "report/html.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/marks.h"
#include "report/own_reports.h"
#include "report/summary.h"
#include "report/tables.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

/// A form of report that is written to a file.
struct ReportForm {
  std::string_view flag;
  std::string ReportFlags::* path;
  /// Words that stand in the first lines of every such report.
  std::string_view mark;
  std::string (*write)(const Report& report, const Changes* changes);
};

constexpr std::array<ReportForm, 4> kReportForms{{
    {"--junit", &ReportFlags::junit, "<testsuites",
     [](const Report& report, const Changes*) { return to_junit(report); }},
    {"--html", &ReportFlags::html, "<title>judge: ", to_html},
    {"--csv", &ReportFlags::csv, "kind,problem,source,",
     [](const Report& report, const Changes*) { return to_csv(report); }},
    {"--marks", &ReportFlags::marks, "\xEF\xBB\xBFperson",
     [](const Report& report, const Changes*) { return to_marks_csv(report); }},
}};

/// `--html export.zip`, with the report's name forgotten, must not cost the user that file.
void check_report_name(const ReportForm& form, const std::string& path) {
  if (is_folder(path)) throw UserError("{} {}: it is a folder. Name a file.", form.flag, path);
  if (!is_file(path)) return;
  const std::string head = read_head(open_file(path).get(), kKiB);
  if (head.empty() || (contains(head, form.mark) && !is_source(path) && !archive_name_of(path)))
    return;
  throw UserError(
      "{} {}: this file is not such a report, and the report would overwrite it. Give the report a "
      "name of its own.",
      form.flag, path);
}

void write_report(const std::string& path, const std::string& content) {
  // A rename would replace /dev/stdout or a named pipe instead of writing to it.
  if (fs::is_symlink(path) || (fs::exists(path) && !is_file(path))) {
    write_all(create_file(path).get(), content);
  } else {
    write_file(path, content, Overwrite::Yes);
  }
}

void write_student_pages(const Path& folder, const Report& report) {
  const ReportForm& form = *std::ranges::find(kReportForms, "--html", &ReportForm::flag);
  const std::map<std::string, Report> pages = reports_by_person(report);
  for (const auto& [name, own] : pages) check_report_name(form, folder / (name + ".html"));
  for (const auto& [name, own] : pages) write_report(folder / (name + ".html"), to_html(own));
}

bool has_judge_error(const SubmissionResult& submission) {
  return submission.verdict == Verdict::JE ||
         std::ranges::count(submission.cases, Verdict::JE, &CaseResult::verdict) > 0;
}

}  // namespace

std::vector<Option> ReportFlags::options() {
  return {
      json_option(json),
      {"--junit", "FILE", "Also write a JUnit XML report.", &junit},
      {"--html", "FILE", "Also write a self-contained HTML page.", &html},
      {"--csv", "FILE", "Also write a table for a spreadsheet.", &csv},
      {"--baseline", "REPORT", "Compare with an earlier JSON report. Only a new failure fails.",
       &baseline},
  };
}

std::vector<Option> ReportFlags::class_options() {
  std::vector<Option> all = options();
  all.push_back({"--marks", "FILE", "Also write a CSV table of people by problems.", &marks});
  return all;
}

Delivery::Delivery(const ReportFlags& flags, GapRank rank) : flags_(flags), rank_(rank) {
  if (!flags.baseline.empty()) baseline_ = read_baseline(flags.baseline);
  if (is_file(flags.student_pages))
    throw UserError("--explain {}: it is a file. Name a folder for the pages.",
                    flags.student_pages);
  std::map<Path, std::string_view> taken;
  for (const ReportForm& form : kReportForms) {
    const std::string& path = flags.*form.path;
    if (path.empty() || is_within(absolute_path(path).native(), "/dev/fd") || path == "/dev/stdout")
      continue;
    check_report_name(form, path);
    if (fs::exists(path) && !is_file(path)) continue;
    const AtomicFile probe(absolute_path(path));
    if (const auto [other, is_new] =
            taken.emplace(fs::weakly_canonical(absolute_path(path)), form.flag);
        !is_new) {
      throw UserError("{} and {} both name {}. Give each report a name of its own.", other->second,
                      form.flag, path);
    }
  }
}

int Delivery::deliver(const Report& report, Coverage coverage, Screen& screen,
                      const std::function<void(const Changes*)>& show) const {
  std::optional<Changes> changes;
  if (baseline_) changes = compare_reports(*baseline_, report, coverage);
  const Changes* changed = changes ? &*changes : nullptr;
  const ExitCode code = exit_code_of(report, changed, rank_);

  for (const ReportForm& form : kReportForms) {
    if (!(flags_.*form.path).empty()) write_report(flags_.*form.path, form.write(report, changed));
  }
  if (!flags_.student_pages.empty()) write_student_pages(flags_.student_pages, report);
  if (!flags_.marks.empty() && Marks(report).rows.empty()) {
    screen.warning(flags_.marks +
                   " has no rows, as no class was judged. Name a folder of people's files.");
  }
  if (flags_.json) {
    show_messages(screen, report);
    write_all(STDOUT_FILENO, to_json(report, code == kExitOk, changed));
  } else {
    show(changed);
  }
  for (const SubmissionResult& submission : report.submissions) {
    const auto undecided = std::ranges::find_if(submission.cases, &CaseResult::undecided);
    if (submission.verdict == Verdict::SKIP && undecided != submission.cases.end()) {
      const bool is_dialogue = undecided->message == kUndecidedDialogue;
      screen.note(fmt::format("{}: only {} can decide. `judge scaffold {} --save` starts one.",
                              submission.problem, is_dialogue ? "an interactor" : "a checker",
                              is_dialogue ? "interactor" : "checker"));
      continue;
    }
    if (submission.verdict != Verdict::SKIP || CaseTotals(submission).passed > 0) continue;
    screen.error(
        fmt::format("{}: no case was judged, as none has an answer. Put 1.ans beside 1.in, "
                    "or give a --checker.",
                    submission.problem));
  }
  show_gaps(screen, report.gaps);
  return code;
}

ExitCode exit_code_of(const Report& report, const Changes* changes, GapRank rank) {
  const auto& all = report.submissions;
  if (std::ranges::any_of(all, has_judge_error) ||
      std::ranges::any_of(report.errors, &ProblemError::is_judge_error)) {
    return kExitJudgeError;
  }
  if (!report.errors.empty() ||
      std::ranges::count(all, Verdict::SKIP, &SubmissionResult::verdict) > 0) {
    return kExitWrongCall;
  }
  const bool failed = changes != nullptr ? changes->has_new_failure()
                                         : !std::ranges::all_of(all, &SubmissionResult::ok);
  if (has_open_gap(report.gaps) && (!failed || rank != GapRank::AfterFailure))
    return kExitWrongCall;
  return failed ? kExitRejected : kExitOk;
}

}  // namespace judge
