#include "commands/submit.h"

#include <poll.h>

#include <algorithm>

#include <chrono>
#include "base/error.h"
#include "base/interrupt.h"
#include "base/lists.h"
#include "judging/judging.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

/// Files are polled, which sees a rename-on-save too, and works on WSL's Windows drives.
constexpr int kWatchIntervalMs = 30;
/// A look at the cases reads the whole problem, so it is rarer, and takes at most 5% of the time.
constexpr std::chrono::milliseconds kProblemInterval{250};
constexpr int kRestPerLook = 20;

/// The source, and the local files that it uses as far as they can be told just now.
std::vector<std::string> files_to_watch(const SubmitArguments& arguments, Context& context) {
  try {
    return context.engine.builder().origins(context.program_at(arguments.file),
                                            {.flags = arguments.engine.compiler_flags()});
  } catch (const UserError&) {
    return {arguments.file};
  }
}

Digest stamp_of(const std::vector<std::string>& files) {
  Fingerprint stamps;
  for (const std::string& file : files) stamps.add(file_stamp(file));
  return stamps.digest();
}

std::vector<std::string> files_of_problem(Context& context, const Problem& problem) {
  std::vector<std::string> files = problem.read_from;
  files.insert(files.end(), {problem.statement, problem.description});
  for (const Case& each : problem.cases) {
    files.insert(files.end(), {each.input, each.answer});
    if (each.options) append(files, each.options->files);
  }
  for (const Program& tool : tools_of(problem)) {
    try {
      append(files, context.engine.builder().origins(tool, {}));
    } catch (const UserError&) {
      files.push_back(tool.path);
    }
  }
  return files;
}

/// Of what a verdict depends on besides the source. It is of the error while there is one.
Digest stamp_of_problem(Context& context, const SubmitArguments& arguments) {
  const ProblemFlags& flags = arguments.problem;
  try {
    // Unpacking an archive at every look would take too long.
    const bool is_packed =
        is_file(flags.problem) && !(context.workspace && context.workspace->resolve(flags.problem));
    Problem problem = is_packed ? Problem{.packed_file = flags.problem}
                                : context.locate(flags, arguments.file).problem;
    if (!problem.packed_file.empty()) problem = {.read_from = {problem.packed_file}};
    flags.apply_to(problem);
    return Fingerprint()
        .add(stamp_of(files_of_problem(context, problem)))
        .add(problem.gaps.size())
        .digest();
  } catch (const UserError& error) {
    return hash(error.what());
  }
}

/// Returns when the files differ from `judged` and have come to rest, or `problem_changed`.
void wait_for_save(const std::vector<std::string>& files, const Digest& judged,
                   const std::function<bool()>& problem_changed) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_look = Clock::now() + kProblemInterval;
  for (Digest before = judged;;) {
    pollfd interrupt{interrupt_fd(), POLLIN, 0};
    poll(&interrupt, 1, kWatchIntervalMs);
    throw_if_interrupted();
    const Digest now = stamp_of(files);
    if (now != judged && now == before && fs::exists(files.front())) return;
    before = now;
    if (const Clock::time_point start = Clock::now(); start >= next_look) {
      if (problem_changed()) return;
      next_look = Clock::now() + kProblemInterval + kRestPerLook * (Clock::now() - start);
    }
  }
}

}  // namespace

Submitted submit(Context& context, const SubmitArguments& arguments,
                 const std::string& first_case) {
  JudgingOptions options = arguments.judging.resolve(arguments.problem, arguments.engine);
  // Only the problem can tell whether files of answers are a submission.
  const bool is_answers = holds_answers(arguments.file);
  Program program =
      is_answers ? Program{absolute_path(arguments.file)} : context.program_at(arguments.file);
  Located located = context.problem_for(arguments.problem, arguments.file);
  if (is_answers && !located.problem.is<task::AnswerOnly>())
    program = context.program_at(arguments.file);
  require_cases(located.problem);
  keep_gaps_of_cases(located.problem, arguments.judging.cases);
  const auto problem = std::make_shared<const Problem>(std::move(located.problem));

  Submission submission{.problem = problem,
                        .program = program,
                        .cases = choose_cases(*problem, arguments.judging.cases),
                        .source = context.source_name(arguments.file)};
  const auto first = std::ranges::find_if(submission.cases, [&](std::size_t index) {
    return problem->cases[index].name == first_case;
  });
  if (first != submission.cases.end()) std::rotate(submission.cases.begin(), first, first + 1);

  options.keeps_errors = submission.cases.size() == 1 && !arguments.judging.cases.empty();

  context.listener(event::ProblemChosen{*problem, located.reason});
  Report report = judge_all(context.engine, {submission}, options, context.listener);
  for (const ProblemError& error : report.errors) {
    if (error.is_judge_error) throw std::runtime_error(error.message);
    throw UserError("{}", error.message);
  }
  append(report.gaps, gaps_of(*problem, Gap::Part::Settings));
  attach_code(program, report.submissions.front());
  return {problem, std::move(report)};
}

void watch(Context& context, const SubmitArguments& arguments, const std::function<void()>& judge) {
  while (true) {
    const std::vector<std::string> files = files_to_watch(arguments, context);
    const Digest judged = stamp_of(files);
    const Digest problem = stamp_of_problem(context, arguments);
    judge();
    wait_for_save(files, judged, [&] { return stamp_of_problem(context, arguments) != problem; });
  }
}

}  // namespace judge
