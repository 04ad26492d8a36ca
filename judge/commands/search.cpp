#include "commands/search.h"

#include "authoring/intake.h"
#include "base/error.h"
#include "commands/describe.h"
#include "commands/reference.h"
#include "commands/regress_plan.h"
#include "explain/explain.h"

namespace judge {
namespace {

/// `reference` may be null.
void save(Engine& engine, Intake& intake, const Contestant* reference, const std::string& prefix,
          SearchResult& result) {
  Counterexample& found = *result.counterexample;
  if (const std::optional<std::string> holder = intake.files().holder_of(found.input)) {
    found.saved_as = *holder;
    result.warnings.push_back(
        fmt::format("{} has this input already, so no case is added.", *holder));
    return;
  }
  if (result.description) intake.require_accepted(*result.description);
  NewCase added{.input = found.input, .origin = "the input"};
  Worker worker(engine);
  intake.admit(worker, added, found.expected ? reference : nullptr);
  const std::vector<Case> stored = intake.store(added, prefix);
  found.saved_as = stored.back().name;
  if (!added.answer)
    result.warnings.push_back(
        fmt::format("{} has no answer, since no reference gave one.", found.saved_as));
}

/// A description is drafted only where no generator makes the inputs.
SearchOptions resolve(Context& context, const SearchFlags& flags, Searched& done) {
  const Problem& target = done.located.problem;
  if (!flags.name.empty() && !flags.save)
    throw UserError("--name names the case that --save keeps. Give both.");
  SearchOptions resolved{.budget_seconds = checked_budget(flags.budget),
                         .diagnose = !flags.no_diagnose};
  if (target.description.empty() && !flags.generator.empty()) return resolved;
  done.result.description =
      describe_for_search(description_for(context, target, DraftUse::Search), resolved);
  return resolved;
}

/// A search makes its own cases, but must judge them as the problem does.
Located problem_to_search(const SearchFlags& flags, Context& context) {
  Located located = context.problem_for(flags.problem, flags.file);
  require_whole(located.problem, {Gap::Part::Limits, Gap::Part::Settings});
  return located;
}

/// With a generator, a problem only adds its limits and its checker.
Located locate(const SearchFlags& flags, Context& context) {
  try {
    return problem_to_search(flags, context);
  } catch (const NoProblemFound&) {
    if (flags.generator.empty() || flags.save) throw;
  }
  Located loose{{.name = "no problem"}};
  context.prepare(loose.problem, flags.problem);
  return loose;
}

/// Builds the solution and the reference, searches and saves.
void build_and_search(Context& context, const SearchFlags& flags, const std::string& prefix,
                      Searched& done,
                      const std::function<SearchResult(const TestedPrograms&)>& search) {
  const Problem& problem = done.located.problem;
  const Program program = context.program_at(flags.file);
  std::optional<Intake> intake;
  if (flags.save) intake.emplace(problem, IntakeOptions{.destination = {.name = flags.name}});
  context.note(context.engine.notes());
  context.listener(event::ProblemChosen{problem, done.located.reason});

  context.listener(event::Progress{"compiling…"});
  Contestant solution;
  std::optional<Contestant> reference;
  std::vector<std::string> notes;
  context.engine.for_each(2, [&](Worker& worker, std::size_t i) {
    if (i == 0) {
      solution = build_contestant(worker, problem, program,
                                  {.flags = flags.engine.compiler_flags()}, flags.problem.limits());
    } else {
      reference = build_reference_for(worker, context, problem, flags.file, flags.reference, notes);
    }
  });
  context.note(notes);
  context.listener(event::SearchStarted{
      context.source_name(flags.file),
      !reference ? ""
                 : context.source_name(flags.reference.empty() ? from_here(reference->program.path)
                                                               : flags.reference),
      solution.limits});
  std::optional<DescriptionSource> description = std::move(done.result.description);
  done.result = solution.compiled() ? search({solution, reference ? &*reference : nullptr})
                                    : SearchResult{.compile_error = solution.build.compilation.log};
  done.result.description = std::move(description);
  if (!intake || !done.result.counterexample) return;
  try {
    save(context.engine, *intake, reference ? &*reference : nullptr, prefix, done.result);
  } catch (const std::runtime_error& error) {
    // The counterexample is still worth showing.
    done.result.warnings.push_back(fmt::format("the case was not saved. {}", error.what()));
  }
}

}  // namespace

DescriptionSource describe_for_search(ProblemDescription found, SearchOptions& options) {
  if (found.source.is_drafted())
    options.conditions.emplace(found.source, found.description.spelling);
  options.description = std::move(found.description);
  options.guessed = found.source.origin == DescriptionOrigin::Cases;
  options.may_be_too_wide =
      !options.guessed && (!found.source.guessed.empty() || !found.source.unread.empty());
  return std::move(found.source);
}

Searched stress_file(Context& context, const SearchFlags& flags) {
  if (flags.runs && *flags.runs < 1) throw UserError("--runs {}: give 1 or more.", *flags.runs);
  if (!flags.from.empty() && (flags.runs || flags.seed || !flags.generator.empty()))
    throw UserError("--from names one input. Give it without --runs, --seed and --generator.");
  context.program_at(flags.file);
  Searched done{locate(flags, context)};
  SearchOptions options = resolve(context, flags, done);
  options.seed = checked_seed(flags.seed);
  options.runs = flags.runs;
  options.stores = flags.save;
  options.explains = flags.why;
  options.from = parse_origin(flags.from);
  if (!flags.from.empty() && !options.from)
    throw UserError("--from {}: give it as a search printed it, such as full2 or 12+345.",
                    flags.from);
  if (!flags.generator.empty()) options.generator = context.helper_at(flags.generator);
  RegressPlan crowd;  // It keeps an unpacked archive alive.
  if (!flags.others.empty()) {
    ProblemFlags named = flags.problem;
    if (named.problem.empty()) named.problem = done.located.problem.folder;
    crowd = plan_regress(context, {flags.others}, named, {});
    for (const Submission& other : crowd.submissions) {
      if (!fs::equivalent(other.program.path, flags.file)) options.others.push_back(other.program);
    }
    if (options.others.empty())
      throw UserError("--others {}: it holds no other solution. Check the path.", flags.others);
  }
  build_and_search(context, flags, "stress", done, [&](const TestedPrograms& programs) {
    if (!options.others.empty() &&
        (programs.reference != nullptr || !is_plain(done.located.problem)))
      throw UserError(
          "--others is for a problem with no reference, checker or interactor. Leave it out.");
    return stress(context.engine, programs, options, context.listener);
  });
  return done;
}

Searched shrink_file(Context& context, const SearchFlags& flags) {
  context.program_at(flags.file);
  Searched done{problem_to_search(flags, context)};
  const Problem& problem = done.located.problem;
  require_cases(problem);
  done.cases = choose_cases(problem, flags.cases);
  const SearchOptions options = resolve(context, flags, done);
  build_and_search(context, flags, "shrink", done, [&](const TestedPrograms& programs) {
    return shrink_case(context.engine, programs, done.cases, options, context.listener);
  });
  return done;
}

Searched explain_file(Context& context, const SearchFlags& flags, Explanation& explained) {
  context.program_at(flags.file);
  Searched done{context.problem_for(flags.problem, flags.file)};
  const Problem& problem = done.located.problem;
  require_whole(problem, {Gap::Part::Tests, Gap::Part::Limits, Gap::Part::Settings});
  ExplainOptions options{{.budget_seconds = checked_budget(flags.budget)}};
  try {
    options.search = resolve(context, flags, done);
  } catch (const UserError& error) {
    // Stored cases are enough where no description can be drafted.
    if (problem.cases.empty() || !problem.description.empty()) throw;
    context.note({fmt::format("only the stored cases are used. {}", error.what())});
  }
  options.search.seed = checked_seed(flags.seed);
  build_and_search(context, flags, "", done, [&](const TestedPrograms& programs) {
    explained = explain_failure(context.engine, programs, options, context.listener);
    return explained.search;
  });
  explained.search = done.result;
  return done;
}

}  // namespace judge
