#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/delivery.h"
#include "cli/regress_plan.h"
#include "engine/judging.h"
#include "engine/shards.h"
#include "report/terminal.h"

namespace judge {
namespace {

constexpr int kMostShards = 10000;

struct Arguments {
  std::vector<std::string> targets;
  std::string shard;
  std::optional<std::int64_t> slurm;
  ProblemFlags problem;
  EngineFlags engine;
  JudgingFlags judging;
  ReportFlags reports;
};

std::optional<Shard> parse_shard(const std::string& typed) {
  if (typed.empty()) return std::nullopt;
  const std::size_t slash = typed.find('/');
  const double index = parse_number(typed.substr(0, slash)).value_or(0);
  const double count =
      slash == std::string::npos ? 0 : parse_number(typed.substr(slash + 1)).value_or(0);
  if (index < 1 || index > count || count > kMostShards || contains(typed, ".")) {
    throw UserError("--shard {}: give I/N with 1 <= I <= N <= {}, as in --shard 2/3.", typed,
                    kMostShards);
  }
  return Shard{static_cast<int>(index), static_cast<int>(count)};
}

std::vector<NextStep> next_steps(const Arguments& arguments, const RegressPlan& plan,
                                 const Report& report) {
  for (const SubmissionResult& result : report.submissions) {
    if (result.ok) continue;
    const Submission& submission = plan.submissions[result.index];
    if (submission.problem->storage) break;  // Its files are gone with the unpacked archive.
    const std::string file = Path(submission.program.path).lexically_proximate(fs::current_path());
    return {{"Look closer", command_line("submit", file, arguments.problem, arguments.engine)}};
  }
  return {};
}

int regress(const Arguments& arguments) {
  std::optional<Shard> shard = parse_shard(arguments.shard);
  const Delivery delivery(arguments.reports);
  JudgingOptions options = arguments.judging.resolve(arguments.problem, arguments.engine);
  options.use_cache = !arguments.judging.no_cache;
  options.store_results = true;

  Context context(arguments.engine);
  const RegressPlan plan =
      plan_regress(context, arguments.targets, arguments.problem, arguments.judging.cases);
  if (plan.submissions.empty() && plan.errors.empty()) {
    for (const std::string& warning : plan.warnings) context.screen.warning(warning);
    throw UserError(
        "there is no solution to judge. Put some into solutions/NAME/, or name files with -p "
        "PROBLEM.");
  }
  std::vector<Submission> own_part;
  if (shard) {
    shard->contents = contents_of(context.engine, plan.submissions, options);
    own_part = take_shard(plan.submissions, shard->index, shard->count);
    options.whole_run = &plan.submissions;
  }

  RegressView view(context.screen);
  NotesOnly notes(context.screen);
  Report report = judge_all(context.engine, shard ? own_part : plan.submissions, options,
                            arguments.reports.json ? static_cast<Listener&>(notes) : view);
  report.shard = shard;
  report.errors.insert(report.errors.begin(), plan.errors.begin(), plan.errors.end());
  report.warnings.insert(report.warnings.begin(), plan.warnings.begin(), plan.warnings.end());
  return delivery.deliver(report, plan.coverage, context.screen, [&](const Changes* changes) {
    view.finish(report, next_steps(arguments, plan, report), changes);
  });
}

}  // namespace

Command regress_command() {
  auto arguments = std::make_shared<Arguments>();
  Command command{
      .name = "regress",
      .summary = "Judge every solution against its expected verdict.",
      .examples = {"judge regress", "judge regress class/ -p downhill --html class.html",
                   "judge regress --baseline before.json"},
      .options = {{"TARGET", "",
                   "Problems, packages, or source files and folders of them. Default: the whole "
                   "workspace.",
                   &arguments->targets},
                  arguments->problem.problem_option(),
                  {"--shard", "I/N", "Do part I of N, counted from 1.", &arguments->shard},
                  {"--slurm", "N", "Run as a Slurm job array of N shards.", &arguments->slurm}},
      .run = [arguments] { return regress(*arguments); },
  };
  command.add(arguments->judging.options());
  command.add(arguments->problem.options());
  command.add(arguments->engine.source_options());
  command.add(arguments->engine.options());
  command.add(arguments->reports.options());
  return command;
}

}  // namespace judge
