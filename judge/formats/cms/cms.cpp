// A task of CMS or of task-maker, read in place. What is stored in input/ and output/ is used while
// it is current, and the rest is made in the cache.

#include <regex.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_file.h"
#include "base/stream.h"
#include "base/text.h"
#include "base/toml/toml.h"
#include "formats/cases/case_files.h"
#include "formats/cms/parts.h"
#include "formats/format.h"
#include "formats/icpc/package_yaml.h"
#include "formats/jury/programs.h"
#include "formats/workspace/settings.h"
#include "source/file_kinds.h"
#include "source/imports.h"
#include "source/modules.h"

namespace judge {
namespace {

/// task-maker writes the last from either of the others.
constexpr std::array kCmsSettingsFiles{"task.toml", "task.yaml.orig", "task.yaml"};

Path cms_settings_file(const Path& folder) {
  for (const char* name : kCmsSettingsFiles) {
    if (is_file(folder / name)) return folder / name;
  }
  return {};
}

bool is_cms_task(const Path& folder) {
  // Other programs have a task.yaml too.
  return !cms_settings_file(folder).empty() &&
         std::ranges::any_of(std::array{"gen", "input", "sol", "att", "check", "cor"},
                             [&](const char* name) { return is_folder(folder / name); });
}

Yaml read_cms_settings(const Path& file) {
  // JSON is YAML, and both files have the same keys.
  return file.extension() == ".toml" ? Yaml::parse(dump_json(read_toml(file)), file)
                                     : Yaml::read(file);
}

double number_in(const Yaml& value, double least, double most, double usual) {
  if (!value) return usual;
  if (value.number() >= least && value.number() <= most) return value.number();
  value.refuse(fmt::format("must be a number from {} to {}.", least, most));
}

/// Whether the start of a test's name fits `pattern`, as CMS decides it.
std::set<std::size_t> tests_matching(const Yaml& pattern, const TestPlan& plan) {
  const std::string text = "^(" + replace_all(pattern.text(), "\\d", "[0-9]") + ")";
  regex_t compiled;
  // Counted repeats inside each other would take all the memory.
  if (text.size() > 64 * kKiB || std::ranges::count(text, '{') > 1 || contains(text, "\\") ||
      std::ranges::count(text, '(') > 100 ||
      regcomp(&compiled, text.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    pattern.refuse(
        "is not a regular expression that the judge reads. Use one such as 00[1-5]|012.");
  }
  std::set<std::size_t> tests;
  for (std::size_t i = 0; i < plan.tests.size(); ++i) {
    if (regexec(&compiled, plan.tests[i].name.c_str(), 0, nullptr, 0) == 0) tests.insert(i);
  }
  regfree(&compiled);
  return tests;
}

class CmsTask {
 public:
  explicit CmsTask(const Path& folder)
      : folder_(folder),
        file_(cms_settings_file(folder)),
        settings_(read_cms_settings(file_)),
        is_for_cms_(file_.filename() == "task.yaml"),
        problem_{
            .format = &kCmsFormat,
            .conventions = {.input_checks = "gen/validator", .reference_place = "sol/solution.*"},
            .name = folder.filename(),
            .folder = folder,
            .rules = "cms",
            .protocol = Protocol::Cms} {}

  Problem read() && {
    problem_.read_from.push_back(file_);
    const Yaml& title = settings_.any_of({"title", "nome"});
    if (title) problem_.title = title.text();
    read_task();
    read_limits();
    const std::vector<std::string> solutions = read_sources();
    TestPlan plan = read_plan();
    const Aggregation aggregation = complete_subtasks(plan);
    add_validators(plan);
    set_planned_cases(problem_, plan);
    score_by_subtasks(problem_, plan, aggregation,
                      static_cast<int>(number_in(settings_["score_precision"], 0, 6, 0)));
    add_solutions(solutions, plan);
    for (const char* name :
         {"statement/english.tex", "testo/english.tex", "statement/statement.tex",
          "statement/statement.md", "statement/en.typ"}) {
      if (problem_.statement.empty() && is_file(folder_ / name))
        problem_.statement = folder_ / name;
    }
    if (is_file(folder_ / "input.spec")) problem_.description = folder_ / "input.spec";
    return std::move(problem_);
  }

 private:
  /// An empty name means stdin or stdout.
  std::string file_name(const char* key, const char* usual) const {
    const Yaml& value = settings_[key];
    const bool is_given = std::ranges::count(settings_.entries(), key, &Yaml::key) > 0;
    if (!value) return is_for_cms_ && !is_given ? usual : "";
    if (!value.text().empty() && !is_plain_file_name(value.text()))
      value.refuse("must be a file's name, without folders.");
    return value.text();
  }

  void read_task() {
    if (const auto controller =
            find_jury_program(folder_, {"check/controller", "cor/controller"})) {
      throw UserError(
          "{}: a controller that starts solutions is not supported. Write it as a manager, in "
          "check/manager.cpp.",
          controller->path);
    }
    if (const auto manager = find_jury_program(folder_, {"check/manager", "cor/manager"})) {
      const Yaml& pipes = settings_["user_io"];
      if (pipes && pipes.text() != "fifo_io" && pipes.text() != "std_io")
        pipes.refuse("must be fifo_io or std_io.");
      problem_.task = task::Communication{
          *manager, static_cast<int>(number_in(settings_["num_processes"], 1, kMostCopies, 1)),
          pipes ? pipes.text() == "fifo_io" : is_for_cms_};
      return;
    }
    problem_.checker = find_jury_program(
        folder_, {"check/checker", "cor/correttore", "check/correttore", "cor/checker"});
    if (settings_["output_only"] && settings_["output_only"].flag())
      problem_.task = task::AnswerOnly{};
    problem_.conventions.requires_files = is_batch(problem_);
    problem_.input_file = file_name("infile", "input.txt");
    problem_.output_file = file_name("outfile", "output.txt");
  }

  void read_limits() {
    const Yaml& seconds = settings_.any_of({"time_limit", "timeout"});
    Limits& limits = problem_.limits;
    // Where none is stated, CMS sets none.
    limits.cpu_seconds =
        number_in(seconds, 0.001, kLargestLimits.cpu_seconds, kSecondsWithoutLimit);
    limits.memory_mib = number_in(settings_.any_of({"memory_limit", "memlimit"}), 1,
                                  kLargestLimits.memory_mib, kMibWithoutLimit);
    if (problem_.is<task::AnswerOnly>()) {
      limits.cpu_seconds = std::max(limits.cpu_seconds, kSecondsWithoutLimit);
      limits.memory_mib = std::max(limits.memory_mib, kMibWithoutLimit);
    }
  }

  /// Sets the grader and the reference, and returns the names of the solutions in sol/.
  std::vector<std::string> read_sources() {
    const Path folder = folder_ / "sol";
    const std::vector<FolderEntry> entries = list_folder(folder);
    const std::string main =
        find_source(entries, "stub") && (problem_.interactor() || !find_source(entries, "grader"))
            ? "stub"
            : "grader";
    std::vector<Path> shared;
    std::vector<std::string> solutions;
    for (const FolderEntry& entry : entries) {
      const std::string_view stem = stem_of(entry.name);
      if (entry.is_folder) continue;
      if (stem == main || is_header(entry.name) || entry.name.ends_with("lib.pas")) {
        shared.push_back(folder / entry.name);
      } else if (is_source(entry.name) && stem != "grader") {
        solutions.push_back(entry.name);
      }
    }
    std::ranges::sort(solutions, natural_less);
    const Yaml& name = settings_.any_of({"name", "nome_breve"});
    if (find_source(entries, main)) {
      set_grader(problem_, shared, main,
                 name && is_plain_file_name(name.text()) ? name.text() : problem_.name);
    }
    problem_.reference = find_jury_program(folder_, {"sol/solution", "sol/soluzione"});
    if (problem_.reference && !is_source(problem_.reference->path)) problem_.reference.reset();
    const auto modules = modules_among(folder, solutions);
    std::erase_if(solutions, [&](const std::string& file) {
      return modules.contains(file) && modules.at(file) == ModuleUse::OnlyModule &&
             !(problem_.reference && folder / file == problem_.reference->path);
    });
    return solutions;
  }

  TestPlan read_plan() const {
    const auto text_of = [&](const char* name) { return read_text(folder_ / name, 4 * kMiB); };
    if (is_file(folder_ / "gen/gen.toml") && file_.extension() == ".toml")
      return read_gen_toml(text_of("gen/gen.toml"), folder_ / "gen/gen.toml");
    if (is_file(folder_ / "gen/cases.gen"))
      return read_cases_gen(text_of("gen/cases.gen"), folder_ / "gen/cases.gen");
    if (is_file(folder_ / "gen/GEN")) return read_gen(text_of("gen/GEN"), folder_ / "gen/GEN");
    return {};
  }

  /// Adds the tests that only task.yaml and input/ tell of, and the subtasks that gen/ lacks.
  Aggregation complete_subtasks(TestPlan& plan) const {
    const auto stated =
        static_cast<std::size_t>(number_in(settings_["n_input"], 0, kMostPlannedTests, 0));
    if (plan.file.empty()) {
      plan.file = file_;
      std::size_t count = stated;
      for (const FolderEntry& entry : list_folder(folder_ / "input")) {
        if (!entry.name.starts_with("input") || !entry.name.ends_with(".txt") || stated > 0)
          continue;
        const double number = parse_number(stem_of(entry.name).substr(5)).value_or(-1);
        if (number >= 0 && number <= kMostPlannedTests)
          count = std::max(count, static_cast<std::size_t>(number) + 1);
      }
      while (plan.tests.size() < count) plan.add_test(next_cms_test(folder_, plan));
    } else if (stated > 0 && stated != plan.tests.size()) {
      settings_["n_input"].refuse(fmt::format("is {}, but {} lists {}. Correct one of them.",
                                              stated, from_here(plan.file),
                                              count_of(plan.tests.size(), "test")));
    }

    const Yaml& type = settings_["score_type"];
    const Yaml& parameters = settings_["score_type_parameters"];
    const std::string kind = type ? lowercase(type.text()) : "";
    if (type && kind != "sum" && kind != "min" && kind != "groupmin")
      type.refuse("is not supported. Use Sum or GroupMin.");
    double total = number_in(settings_["total_value"], 0, 1e9, 100);
    if (type && parameters) {
      plan.subtasks.clear();
      if (kind == "sum") total = parameters.number() * static_cast<double>(plan.tests.size());
      if (kind != "sum") read_score_parameters(parameters, plan);
    }
    if (!plan.subtasks.empty()) return kind == "sum" ? Aggregation::Sum : Aggregation::Min;
    Subtask& all = plan.add_subtask("all", total);
    for (std::size_t i = 0; i < plan.tests.size(); ++i) all.tests.insert(i);
    return type && kind != "sum" ? Aggregation::Min : Aggregation::Sum;
  }

  /// Each subtask's points, with the number of its tests, a pattern for them or their names.
  void read_score_parameters(const Yaml& parameters, TestPlan& plan) const {
    const std::vector<Subtask> in_list =
        plan.file == file_ ? std::vector<Subtask>() : read_plan().subtasks;
    std::size_t next = 0;
    for (const Yaml& item : parameters.items()) {
      if (!item.is_map() && item.items().size() < 2) item.refuse("must be [POINTS, TESTS].");
      const Yaml& points = item.is_map() ? item["max_score"] : item.items()[0];
      const Yaml& tests = item.is_map() ? item["testcases"] : item.items()[1];
      const bool keeps_names = in_list.size() == parameters.items().size();
      Subtask& subtask = plan.add_subtask(
          keeps_names ? in_list[plan.subtasks.size()].name : next_cms_subtask(plan),
          points.number());
      if (tests.is_list()) {
        for (const Yaml& name : tests.items()) {
          const auto found = std::ranges::find(plan.tests, name.text(), &PlannedTest::name);
          if (found == plan.tests.end()) name.refuse("names a test that does not exist.");
          subtask.tests.insert(found - plan.tests.begin());
        }
      } else if (tests.text().starts_with('0') || !std::ranges::all_of(tests.text(), is_digit)) {
        subtask.tests = tests_matching(tests, plan);
      } else {
        const double count = number_in(tests, 1, static_cast<double>(plan.tests.size() - next), 0);
        while (static_cast<double>(subtask.tests.size()) < count) subtask.tests.insert(next++);
      }
    }
  }

  void add_validators(TestPlan& plan) const {
    for (const char* name : {"limiti.yaml", "constraints.yaml", "gen.toml"}) {
      if (is_file(folder_ / "gen" / name)) plan.tool_files[name] = folder_ / "gen" / name;
    }
    const auto validator = find_jury_program(folder_, {"gen/validator", "gen/valida"});
    const bool list_names_them = plan.file.ends_with(".toml") || plan.file.ends_with(".gen");
    for (std::size_t i = 0; i < plan.subtasks.size(); ++i) {
      Subtask& subtask = plan.subtasks[i];
      if (validator && !list_names_them)
        subtask.validators = {{*validator, {kInputPlaceholder, std::to_string(i + 1)}}};
      if (i > 0 || subtask.points > 0 || problem_.is<task::AnswerOnly>()) continue;
      for (const std::size_t test : subtask.tests) plan.tests[test].is_sample = true;
    }
  }

  void add_solutions(const std::vector<std::string>& names, const TestPlan& plan) {
    std::vector<std::string> unchecked;
    for (const std::string& name : names) {
      const Program program = jury_program(folder_ / "sol" / name);
      std::optional<Expectation> expectation =
          read_checks(read_text(program.path, kMaxSourceBytes), program.path, plan);
      const bool is_official = stem_of(name) == "solution" || stem_of(name) == "soluzione";
      if (!expectation && !is_official) {
        unchecked.push_back(name);
        expectation = {Expected::Custom, {}, Credit::Any};
      }
      const bool is_reference = problem_.reference && problem_.reference->path == program.path;
      problem_.solutions.insert(
          is_reference ? problem_.solutions.begin() : problem_.solutions.end(),
          {program, expectation.value_or(Expectation())});
    }
    if (unchecked.empty()) return;
    problem_.notes.push_back(fmt::format(
        "These have no @check comments, so they only have to compile: {}.", some_of(unchecked)));
  }

  static constexpr double kSecondsWithoutLimit = 60;
  static constexpr double kMibWithoutLimit = 2048;

  Path folder_;
  Path file_;
  Yaml settings_;
  bool is_for_cms_;  ///< The files of task-maker have other defaults.
  Problem problem_;
};

}  // namespace

const Format kCmsFormat{.marker = "task.",
                        .recognises = is_cms_task,
                        .load = [](const Path& at, const Path&) { return CmsTask(at).read(); },
                        .is_kept_on_import = true,
                        .loose_cases_folder = kAddedFolder,
                        .solutions_folder = "sol"};

}  // namespace judge
