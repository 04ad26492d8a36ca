#include "authoring/standalone.h"

#include <atomic>

#include "base/error.h"
#include "base/text.h"
#include "compare/answers.h"
#include "formats/export.h"
#include "formats/workspace/create.h"
#include "formats/workspace/groups.h"
#include "inputs/standalone/standalone.h"
#include "inputs/validate/validate.h"
#include "judging/judging.h"
#include "run/contestant.h"
#include "source/file_kinds.h"
#include "source/scan.h"

namespace judge {
namespace {

constexpr std::size_t kMaxExportedSourceBytes = 32 * kMiB;

/// Returns whether every input has single spaces and no stray line, by the description.
bool save_cases(Engine& engine, const Problem& original, Problem& problem, const Path& folder,
                const Listener& listener) {
  std::optional<inputs::Description> description;
  if (!original.description.empty()) description = inputs::read_description(original.description);
  std::atomic<bool> are_tidy = true;
  const event::Progress progress{problem.name, 0, problem.cases.size()};
  engine.for_each(progress, listener, [&](Worker& worker, std::size_t index) {
    const CaseData data = load_case(worker, original, original.cases[index]);
    if (!data.answer && !problem.checker && !problem.interactor()) {
      throw UserError("{}: has no answer. Make it with `judge verify {} --update-answers`.",
                      original.cases[index].input, shell_quote(problem.name));
    }
    Case& one = problem.cases[index];
    one.form = PlainInput{};
    one.input = folder / fmt::format("{}.in", index);
    one.answer = folder / fmt::format("{}.ans", index);
    copy_from_start(data.input.get(), create_file(one.input).get());
    const Fd answer = data.answer
                          ? clean_copy(data.answer.get(), data.answer_name, problem.comparison)
                          : memory_file();
    copy_from_start(answer.get(), create_file(one.answer).get());
    if (description) {
      const std::string input = read_whole(data.input.get());
      if (std::string tidied = input; inputs::tidy(*description, tidied) || tidied != input)
        are_tidy = false;
    }
  });
  return are_tidy;
}

/// Other judges start the class that has the file's name, or Main.
void name_java_entry(Program& program) {
  const Path main = Path(program.path) / program.entry;
  const std::string text = read_file(main, kMaxExportedSourceBytes);
  const JavaOutline outline = outline_java(text);
  const std::string entry = contains(text, "class JudgeMain") ? "JudgeMain" : outline.main_class;
  if (entry.empty() || entry == main.stem() || is_file(main.parent_path() / "Main.java")) return;
  program.entry = "Main.java";
  if (entry == "Main") return fs::rename(main, main.parent_path() / program.entry);
  write_file(main.parent_path() / program.entry,
             fmt::format("public class Main {{\n  public static void main(String[] arguments) "
                         "throws Throwable {{\n"
                         "    {}.main(arguments);\n  }}\n}}\n",
                         entry),
             Overwrite::No);
}

/// The sources as they were built, with a function's driver and the headers or modules in use. One
/// file stays a file. `folder` is for this program alone.
Program save_program(Engine& engine, const Program& original, const Executable& built,
                     const Path& folder) {
  const Path own = original.path;
  Program program{
      .path = folder / own.stem(), .language = built.language->id, .flags = original.flags};
  if (program.language == "executable") {
    is_folder(own) ? copy_folder(own, program.path) : copy_whole(own, Path(program.path) / "run");
    program.entry = "run";
    return program;
  }
  Path root = Path(built.folder).parent_path();
  for (const std::string& file : built.copies) {
    while (!is_within(file, root.native())) root = root.parent_path();
  }
  for (const Path file : built.copies)
    copy_whole(file, program.path / file.lexically_relative(root));
  program.entry = Path(built.folder + built.main).lexically_relative(root);
  if (built.language->is_c_family() && is_file(own)) {
    // Such as <testlib.h>, which a tool finds beside itself.
    for (const Path file : engine.builder().origins(original, {.is_tool = true})) {
      if (file == own || file.parent_path() != own.parent_path()) continue;
      copy_whole(file, (Path(program.path) / program.entry).parent_path() / file.filename());
    }
  }
  if (program.language == "java") name_java_entry(program);

  if (files_below(program.path).size() > 1 || program.entry == "Main.java") return program;
  const std::vector<std::string> extensions =
      extensions_of(built.language->syntax == Syntax::Python ? "python" : program.language);
  const Path file =
      folder / (program.language == "java" ? Path(program.entry).filename()
                : extensions.empty()       ? own.filename()
                                           : own.filename().replace_extension(extensions.front()));
  fs::rename(Path(program.path) / program.entry, file);
  return {.path = file, .language = program.language, .flags = program.flags};
}

/// Under the format's grader, a solution that earns any points is accepted.
void mark_partial_solutions(Engine& engine, const Problem& original, Problem& problem) {
  const std::shared_ptr<const Problem> borrowed(std::shared_ptr<void>(), &original);
  std::vector<Submission> submissions;
  for (const Solution& solution : original.solutions) {
    if (solution.expectation.kind == Expected::AC || solution.is_attempt) continue;
    submissions.push_back({.problem = borrowed,
                           .program = solution.program,
                           .expectation = solution.expectation,
                           .cases = all_cases_of(original),
                           .source = solution.program.path,
                           .index = submissions.size()});
  }
  const JudgingOptions options{.use_cache = true, .store_results = true, .diagnose = false};
  for (const SubmissionResult& result :
       judge_all(engine, submissions, options, ignore_events).submissions) {
    for (Solution& solution : problem.solutions) {
      if (solution.program.path != result.source) continue;
      if (result.score > 0 && result.score != result.max_score)
        solution.expectation.kind = Expected::Partial;
    }
  }
}

}  // namespace

Problem make_standalone(Engine& engine, const Problem& original, const Path& folder,
                        const Listener& listener) {
  Problem problem = original;
  problem.notes.clear();
  if (problem.comparison.is_open && !problem.checker && !problem.statement.empty()) {
    // No other judge reads the statement.
    const OutputRules& rules = engine.readings().output_of(original);
    problem.comparison = as_stated(problem.comparison, rules);
    if (rules.several_answers && is_batch(problem)) {
      problem.notes.emplace_back(
          "The statement allows several answers, and the package accepts only the stored one. Add "
          "a checker.");
    }
  }
  const bool are_tidy = save_cases(engine, original, problem, folder, listener);
  if (problem.scoring) mark_partial_solutions(engine, original, problem);

  std::atomic<int> programs = 0;
  const auto new_folder = [&] { return folder / fmt::format("program-{}", ++programs); };
  const auto save_tool = [&](Program& tool, Role role) {
    Worker worker(engine);
    try {
      tool = save_program(engine, tool, worker.tool(original, tool, role), new_folder());
    } catch (const ToolError& error) {
      throw UserError("{}: does not compile. Correct it.\n{}", tool.path, error.log);
    }
  };
  if (problem.checker) save_tool(*problem.checker, Role::Checker);
  if (problem.interactor()) {
    Program interactor = *problem.interactor();
    save_tool(interactor, Role::Interactor);
    problem.set_interactor(interactor);
  }
  for (Program& validator : problem.validators) save_tool(validator, Role::Validator);
  if (!original.description.empty() && original.function && original.function->is_json) {
    problem.notes.emplace_back("input.spec is left out: its validator cannot read cases in JSON.");
  } else if (!original.description.empty()) {
    const Path file = folder / kDescriptionValidator;
    const auto spacing = are_tidy ? inputs::Spacing::Strict : inputs::Spacing::Tolerant;
    write_file(
        file,
        inputs::standalone_validator(original.description, group_descriptions(original), spacing),
        Overwrite::No);
    problem.validators.push_back({file, "cpp"});
  }

  std::vector<std::string> causes(problem.solutions.size());
  engine.for_each(causes.size(), [&](Worker& worker, std::size_t index) {
    Solution& solution = problem.solutions[index];
    const Contestant built = build_contestant(worker, original, solution.program);
    causes[index] = solution.is_attempt   ? "it is an attempt"
                    : !built.compiled()   ? "it does not compile"
                    : built.json_function ? "only this judge can call a function with cases in JSON"
                                          : "";
    if (!causes[index].empty()) return;
    solution.program =
        save_program(engine, solution.program, *built.build.executable, new_folder());
  });
  std::vector<Solution> saved;
  for (std::size_t index = 0; index < causes.size(); ++index) {
    const std::string& path = original.solutions[index].program.path;
    if (!causes[index].empty()) {
      problem.notes.push_back(
          fmt::format("{} is left out: {}.", file_name_of(path), causes[index]));
      continue;
    }
    saved.push_back(problem.solutions[index]);
    if (original.reference && original.reference->path == path)
      problem.reference = saved.back().program;
  }
  problem.solutions = std::move(saved);
  return problem;
}

}  // namespace judge
