#include "commands/describe.h"

#include <algorithm>
#include <future>

#include "authoring/intake.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "formats/loose/loose.h"
#include "formats/workspace/groups.h"
#include "inputs/generate/generate.h"
#include "run/case_data.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

/// How many inputs `generate` makes before it gives up on those that a validator takes.
constexpr int kMostGenerateTries = 200;
/// Keeps the retries of one seed apart from those of the next.
constexpr std::uint64_t kRetryStride = 0x9E3779B97F4A7C15;

InputFinder input_finder(Context& context, const Problem& problem) {
  return [&](const Case& stored) {
    Worker worker(context.engine);
    return input_file_of(worker, problem, stored);
  };
}

void require_material(const Problem& problem) {
  if (!problem.cases.empty() || !problem.statement.empty() || !problem.description.empty()) return;
  throw UserError(
      "{} has no cases and no statement to describe the input from. Add a sample, or name a "
      "problem with -p.",
      problem.name);
}

Path place_to_save(const Problem& problem, bool force) {
  require_changeable(problem);
  const std::string& label = problem.conventions.file_label;
  if (problem.description.empty())
    return Path(problem.folder) / ((label.empty() ? "input" : label) + ".spec");
  if (force) return problem.description;
  throw UserError("{} exists. Give --force to replace it.", from_here(problem.description));
}

/// A package's samples are inputs for its interactor, whatever its statement shows.
bool hides_its_input(const Problem& problem, const OutputRules& rules) {
  return (rules.interactive && problem.comparison.is_open && !problem.checker) ||
         std::ranges::any_of(problem.cases, &Case::is_dialogue);
}

/// An interactive problem is searched by its hidden input, which only a section on hacks describes.
/// The result lasts as long as `folder`.
Problem with_hidden_input(Problem problem, const OutputRules& rules, const Path& folder) {
  std::erase_if(problem.cases, [&](const Case& each) {
    return each.is_dialogue || (!rules.hidden_input.empty() && each.is_plain() &&
                                is_sample_of(rules, head_of(open_file(each.input).get()).text));
  });
  if (!rules.hidden_input.empty()) {
    problem.statement = folder / "the section on hacks";
    write_file(problem.statement, "Input\n\n" + rules.hidden_input, Overwrite::No);
  } else if (problem.cases.empty()) {
    throw UserError(
        "{} is interactive, and no section on hacks describes its hidden input. Describe that in "
        "input.spec.",
        problem.name);
  }
  return problem;
}

void require_interactor(Context& context, const Problem& problem) {
  if (!is_batch(problem) || !is_interactive(context, problem)) return;
  throw UserError(
      "{} is interactive, so a search needs an interactor. `judge scaffold interactor` starts one.",
      problem.name);
}

}  // namespace

Problem problem_to_describe(const Context& context, const ProblemFlags& flags, const Path& near) {
  if (is_source(flags.problem) && is_file(flags.problem))
    return context.locate({}, flags.problem).problem;
  if (!flags.problem.empty()) return context.locate(flags).problem;
  const Path folder = absolute_path(near).parent_path();
  if (is_a_problem(folder)) return open_path(folder);
  if (std::optional<Problem> here = problem_here()) return std::move(*here);
  Problem loose = load_loose_beside(near, Choice::Named);
  loose.name = folder.filename();
  return loose;
}

void require_changeable(const Problem& problem) {
  if (!is_shipped(problem) && !problem.storage) return;
  throw UserError("{} cannot be changed where it is. `judge import` copies it into a workspace.",
                  problem.name);
}

bool is_interactive(Context& context, const Problem& problem) {
  return problem.interactor() != nullptr ||
         hides_its_input(problem, context.engine.readings().output_of(problem));
}

ProblemDescription quiet_description_for(Context& context, const Problem& problem, DraftUse use) {
  require_material(problem);
  if (!problem.description.empty()) {
    if (use == DraftUse::Search) require_interactor(context, problem);
    return description_of(problem);
  }
  // The two readings are a process each, and the second seldom changes the first.
  auto draft = std::async(std::launch::async, [&] {
    return description_of(problem, input_finder(context, problem), use);
  });
  const OutputRules& rules = context.engine.readings().output_of(problem);
  draft.wait();
  if (use == DraftUse::Search) require_interactor(context, problem);
  if (!hides_its_input(problem, rules)) return draft.get();
  const TemporaryFolder folder(context.engine.cache().part("tmp"));
  const Problem hidden = with_hidden_input(problem, rules, folder.path());
  return description_of(hidden, input_finder(context, hidden), use);
}

ProblemDescription description_for(Context& context, const Problem& problem, DraftUse use) {
  ProblemDescription found = quiet_description_for(context, problem, use);
  if (found.source.is_drafted()) {
    const bool stated = found.source.origin == DescriptionOrigin::Statement;
    context.note({fmt::format("{} has no input.spec, so this one is drafted from {}:\n{}",
                              problem.name, stated ? from_here(problem.statement) : "its cases",
                              replace_all(found.source.text, "\n\n", "\n"))});
  }
  return found;
}

Described describe_input(Context& context, const DescribeArguments& arguments) {
  if (arguments.force && !arguments.save) throw UserError("--force goes with --save. Give both.");
  const bool has_file = !arguments.statement.empty() && arguments.statement != "-";
  Problem problem =
      problem_to_describe(context, arguments.problem, has_file ? arguments.statement : "statement");
  const Path target = arguments.save ? place_to_save(problem, arguments.force) : Path();
  std::optional<TemporaryFolder> typed;
  if (has_file) problem.statement = arguments.statement;
  // It is read twice, which a pipe does not allow.
  if (!arguments.statement.empty() && !(has_file && is_file(arguments.statement))) {
    const std::string text = read_statement_text(arguments.statement);
    problem.statement = typed.emplace(context.engine.cache().part("tmp")).path() / "stdin";
    write_file(problem.statement, text, Overwrite::No);
  }
  problem.description.clear();
  Described done{.draft = quiet_description_for(context, problem).source,
                 .output = context.engine.readings().output_of(problem)};
  if (arguments.save) {
    write_file(target, done.draft.text, arguments.force ? Overwrite::Yes : Overwrite::No);
    done.saved_as = from_here(target);
  }
  return done;
}

std::string generate_input(Context& context, const GenerateArguments& arguments) {
  const std::uint64_t seed = checked_seed(arguments.seed);
  const Problem problem = problem_to_describe(context, arguments.problem);
  const std::string folder = arguments.group.empty() ? "" : "secret/" + arguments.group;
  if (!folder.empty() && !group_descriptions(problem).contains(arguments.group)) {
    throw UserError("--group {}: {} has no {}/input.spec. Write it, or leave out --group.",
                    arguments.group, problem.name, folder);
  }
  const inputs::Description description =
      folder.empty()
          ? description_for(context, problem).description
          : in_notation_of(problem, inputs::read_description(descriptions_for(problem, folder)));
  // Most uses want an input to look at, or to feed to a brute force.
  const auto make = [&](std::uint64_t number) {
    if (!arguments.max) return inputs::generate(description, number, inputs::Scale::Small);
    // Seed 1 is the first shape. The named ones that follow may make one count small.
    return inputs::generate_full(description,
                                 number == 1 ? 0 : number + inputs::count_full_shapes(description));
  };
  std::optional<Worker> worker;
  if (!problem.validators.empty()) worker.emplace(context.engine);
  for (std::uint64_t attempt = 0; attempt < kMostGenerateTries; ++attempt, throw_if_interrupted()) {
    std::optional<std::string> input = make(seed + attempt * kRetryStride);
    if (input && (!worker || !refusal_of(*worker, problem, *input, folder)))
      return std::move(*input);
    context.listener(event::Progress{"looking for a valid input", attempt + 1, kMostGenerateTries});
  }
  throw UserError("{}: no valid input was found in {} tries. Check the constraints{}.",
                  problem.name, kMostGenerateTries, worker ? " and the validator" : "");
}

}  // namespace judge
