#include "commands/search.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "commands/last_failure.h"
#include "explain/explain.h"
#include "report/search_view.h"
#include "report/terminal.h"

namespace judge {
namespace {

/// FILE, -p, `own`, and then the rest.
std::vector<Option> search_options(SearchFlags& flags, const std::vector<Option>& own) {
  Command all{.options = {file_option(flags.file), problem_option(flags.problem)}};
  all.add(own);
  all.add({
      {"--reference", "FILE", "A correct solution, in place of the problem's.", &flags.reference},
      {"--budget", "SECONDS", "Stop after this long. Default: 10.", &flags.budget},
      {"--save", "", "Keep the failing input as a case.", &flags.save},
      {"--name", "NAME", "That case's name. Default: a free one.", &flags.name},
      {"--no-diagnose", "", "Never rebuild with sanitizers, or as a twin.", &flags.no_diagnose},
      json_option(flags.json),
  });
  all.add(options_of(flags.problem));
  all.add(source_options(flags.engine));
  all.add(options_of(flags.engine));
  return all.options;
}

std::vector<NextStep> steps_after(const std::string& command, const SearchFlags& flags,
                                  const Searched& done) {
  const auto line = [&](const std::string& name) {
    return command_line(name, flags.file, flags.problem, flags.engine);
  };
  if (const auto& coverage = done.result.coverage;
      coverage && done.result.description &&
      (coverage->undecided > 0 || (coverage->compared == 0 && flags.others.empty()))) {
    const std::string kind = coverage->undecided > 0 ? "checker" : "brute";
    const std::string& problem = flags.problem.problem;
    return {{kind == "brute" ? "Write a brute force, and search again" : "Write a checker",
             program_as_typed() + " scaffold " + kind + " -p " +
                 shell_quote(problem.empty() ? flags.file : problem) + " --save"}};
  }
  if (!done.result.counterexample) return {};
  const Counterexample& found = *done.result.counterexample;
  const std::string& held_by =
      found.saved_as.empty() && command == "stress" ? found.stored_case : found.saved_as;
  const std::string with_reference =
      flags.reference.empty() ? "" : " --reference " + shell_quote(flags.reference);
  std::vector<NextStep> steps;
  // `explain` takes no generator and no other solutions, so it would not find such an input again.
  if (can_be_explained(flags.file) && !found.objection && flags.others.empty() &&
      (flags.generator.empty() || !held_by.empty()))
    steps.push_back({"Find the line", line("explain") + with_reference});
  if (!held_by.empty()) {
    steps.push_back({"Run it again", line("submit") + " --case " + shell_quote(held_by)});
    return steps;
  }
  // One run has too little evidence for a suspicion, and there is no answer to keep.
  if (found.doubt == Doubt::Check) return {};
  std::string again = line(command);
  if (!flags.generator.empty()) again += " --generator " + shell_quote(flags.generator);
  again += !found.origin.empty() ? " --from " + found.origin
           : found.seed          ? fmt::format(" --seed {} --runs 1", *found.seed)
                                 : " --case " + shell_quote(found.stored_case);
  if (!flags.others.empty()) again += " --others " + shell_quote(flags.others);
  again += with_reference;
  const Problem& problem = done.located.problem;
  const bool is_fixed = problem.folder.empty() || problem.storage || is_shipped(problem);
  steps.push_back(is_fixed ? NextStep{"Run it again", again}
                           : NextStep{"Keep it as a case", again + " --save"});
  return steps;
}

int run_search(const std::string& command, SearchFlags flags,
               Searched (*workflow)(Context&, const SearchFlags&)) {
  flags.file = source_meant(flags.file, flags.problem.problem);
  Screen screen;
  Context context(flags.engine, flags.json ? progress_view(screen) : search_view(screen),
                  flags.file, flags.problem.problem);
  const Searched done = workflow(context, flags);
  screen.end_progress();
  if (const auto& found = done.result.counterexample)
    note_failure(context, done.located.problem, flags.file, {.input = found->input});
  for (const std::string& warning : done.result.warnings) screen.warning(warning);
  if (flags.json) {
    write_all(STDOUT_FILENO, to_json(done.result));
  } else {
    show_search(screen, done.result,
                done.result.coverage
                    ? "No failure in " + count_of(done.result.coverage->inputs, "run")
                    : "Nothing to shrink: no failure in " + count_of(done.cases.size(), "case"),
                steps_after(command, flags, done), flags.file);
  }
  return done.result.ok() ? kExitOk : kExitRejected;
}

}  // namespace

Command stress_command() {
  auto flags = std::make_shared<SearchFlags>();
  return {
      .name = "stress",
      .summary = "Search for an input on which a file fails, and shrink it.",
      .examples = {"judge stress 1520.cpp", "judge stress a.py -p robot --budget 60 --save",
                   "judge stress a.cpp --generator gen.py --reference brute.cpp"},
      .options = search_options(
          *flags,
          {
              {"--generator", "FILE", "Make inputs with this program. Its argument is the seed.",
               &flags->generator},
              {"--others", "FOLDER",
               "With no reference, trust the answer that nearly all of these solutions give.",
               &flags->others},
              {"--runs", "N", "Stop after N inputs, however long they take.", &flags->runs},
              {"--seed", "N", "The seed of the first run. Default: 1.", &flags->seed},
              {"--from", "ORIGIN", "Try only the input that an earlier search named so.",
               &flags->from},
              {"--why", "", "Say of each run where its input came from, and why.", &flags->why},
          }),
      .run = [flags] { return run_search("stress", *flags, stress_file); },
  };
}

Command shrink_command() {
  auto flags = std::make_shared<SearchFlags>();
  return {
      .name = "shrink",
      .summary = "Shrink a stored case that a file fails.",
      .examples = {"judge shrink 1520.cpp", "judge shrink a.cpp -p robot --case secret/2 --save"},
      .options = search_options(
          *flags, {{"--case", "NAME", "The case. Default: the first that fails.", &flags->cases}}),
      .run = [flags] { return run_search("shrink", *flags, shrink_file); },
  };
}

}  // namespace judge
