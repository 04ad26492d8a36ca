#include "watch/session.h"

#include <nlohmann/json.hpp>

#include "base/clipboard.h"
#include "base/error.h"
#include "base/json_file.h"
#include "base/lists.h"
#include "base/places.h"
#include "base/text.h"
#include "formats/locate.h"

namespace judge {
namespace {

/// Looking at the files takes at most 5% of the time, however many there are.
constexpr int kRestPerScan = 20;
/// So long after the last save or key, the user is idle.
constexpr std::chrono::milliseconds kIdleTime{1500};
constexpr const char* kSearchSeconds = "30";
constexpr std::int64_t kSeedsOfASearch = 10'000'000;

/// The name of the workspace's problem; empty for another, which must exist.
std::string own_name(const std::string& typed) {
  if (typed.empty()) return "";
  const Workspace workspace = Workspace::find_or_start(".");
  if (const auto name = workspace.resolve(typed)) return *name;
  open_problem(typed, workspace);
  return "";
}

std::string key_of(const WatchedProblem* problem) {
  return problem == nullptr ? "" : problem->name + '/' + problem->file;
}

std::vector<std::string> listener_arguments(const WatchOptions& options) {
  std::vector<std::string> arguments{"listen"};
  if (!options.port.empty()) append(arguments, {"--port", options.port});
  if (!options.language.empty()) append(arguments, {"--language", options.language});
  return arguments;
}

std::string error_in(const std::string& said) {
  const std::size_t start = said.rfind("error: ");
  const std::string_view text =
      trim(start == std::string::npos ? said : std::string_view(said).substr(start + 7));
  return replace_all(text, "\n", " ");
}

SearchEnding finding_in(const Json& report) {
  const Json& found = report.at("counterexample");
  if (found.is_null()) {
    const bool compared = report.value("compared", false);
    return {.summary = fmt::format("No failure in {}{}.",
                                   count_of(report.at("runs").get<std::size_t>(), "run"),
                                   compared ? "" : ", with no brute force to compare with")};
  }
  const auto text = [&](const char* key) {
    return found.contains(key) && found[key].is_string() ? found[key].get<std::string>() : "";
  };
  SearchEnding finding{
      .failure = CaseResult{.verdict = parse_verdict(text("verdict")).value_or(Verdict::WA),
                            .message = text("message"),
                            .diagnosis = text("diagnosis")}};
  finding.failure->evidence = std::make_shared<Evidence>(Evidence{
      excerpt_of(text("input")), excerpt_of(text("expected")), excerpt_of(text("output"))});
  append(finding.doubts, report.value("unread", std::vector<std::string>{}));
  append(finding.doubts, found.value("broken_habits", std::vector<std::string>{}));
  if (report.value("description", Json()) == "cases") {
    finding.doubts = {"the limits are guessed; p pastes the statement"};
  } else if (finding.doubts.empty() && found.value("doubtful", false)) {
    finding.doubts = {"some limits are guessed"};
  }
  finding.again =
      text("from").empty()
          ? std::vector<std::string>{"--seed", dump_json(found.at("seed")), "--runs", "1"}
          : std::vector<std::string>{"--from", text("from")};
  return finding;
}

std::vector<std::string> editor_command() {
  for (const std::string& line : {environment_variable("VISUAL"), environment_variable("EDITOR"),
                                  std::string("editor"), std::string("nano"), std::string("vi")}) {
    std::vector<std::string> words = split_words(line);
    if (const auto program = words.empty() ? std::nullopt : find_program(words[0])) {
      words[0] = *program;
      return words;
    }
  }
  throw UserError("No editor was found. Set EDITOR.");
}

/// Refuses one that is not in a file of the user's.
const Case& own_case(const Problem& problem, const CaseResult* result) {
  require_cases(problem);
  const auto found =
      std::ranges::find(problem.cases, result == nullptr ? "" : result->name, &Case::name);
  const Case& stored = found == problem.cases.end() ? problem.cases.back() : *found;
  if (is_shipped(problem) || problem.storage || !stored.is_plain() ||
      !is_within(stored.input, problem.folder))
    throw UserError("{} is not a file that can be changed here.", stored.name);
  return stored;
}

Path answer_file_of(const Case& stored) {
  return stored.answer.empty() ? Path(stored.input).replace_extension(".ans") : Path(stored.answer);
}

}  // namespace

Session::Session(const WatchOptions& options, Foreground foreground)
    : foreground_(std::move(foreground)),
      other_problem_(own_name(options.problem).empty() ? options.problem : ""),
      round_(Workspace::find_or_start("."), own_name(options.problem)),
      listener_(listener_arguments(options)) {}

bool Session::advance() try {
  const std::string before_now = activity();
  if (const Clock::time_point now = Clock::now(); now >= next_look_) {
    // If the look fails, it is not repeated at once.
    next_look_ = now + std::chrono::seconds(1);
    const std::string shown = key_of(round_.current());
    const bool is_saved = round_.look();
    next_look_ = now + kRestPerScan * (Clock::now() - now);
    const bool has_turned = round_.current() == nullptr || key_of(round_.current()) != shown;
    if (has_turned) stop_following();
    if (is_saved || has_turned) {
      cancel();
      awaits_verdict_ = false;
      last_action_ = now;
    }
  }
  hear_listener();
  take_verdict();
  cancelled_.remove_if(
      [](const std::unique_ptr<Job>& job) { return job->exit_code().has_value(); });
  if (work_ && work_->job->exit_code()) {
    const Work ended = *std::exchange(work_, std::nullopt);
    ended.at_end(*round_.current(), *ended.job);
  }
  if (round_.current() != nullptr) start_what_is_due();
  return activity() != before_now;
} catch (const std::exception& error) {
  say(error.what(), Style::Bad);
  return true;
}

std::string Session::activity() const {
  return work_ ? work_->activity : awaits_verdict_ ? "judging" : "";
}

void Session::stop_following() {
  awaits_verdict_ = false;
  if (!follower_) return;
  cancelled_.push_back(follower_->release());
  cancelled_.back()->cancel();
  follower_.reset();
}

void Session::take_verdict() {
  // A run that was under way at the last save is about the text before it.
  if (!follower_ || (round_.current()->needs_judging && !awaits_verdict_)) return;
  std::optional<Follower::Run> run = follower_->take_run();
  if (!run) return;
  WatchedProblem& problem = *round_.current();
  // Only the follower has seen what changed.
  if (!awaits_verdict_) {
    cancel();
    problem.finding.reset();
    problem.is_copied = false;
  }
  awaits_verdict_ = problem.needs_judging = false;
  problem.report = std::move(run->report);
  problem.messages = std::move(run->messages);
  last_action_ = Clock::now();
}

void Session::hear_listener() {
  constexpr std::string_view kAddress = "127.0.0.1:";
  const std::string out = listener_.out();
  if (const std::size_t at = out.find(kAddress); at != std::string::npos)
    listener_state_ = "listening on port " + split_words(out.substr(at + kAddress.size())).at(0);
  const std::string errors = listener_.err();
  if (errors.starts_with("error: ")) listener_state_ = "not listening";
  if (errors.size() != std::exchange(errors_heard_, errors.size()))
    say(error_in(std::string(split_lines(errors).back())), Style::Warning);
}

void Session::start_what_is_due() {
  const WatchedProblem& problem = *round_.current();
  if (problem.needs_judging) {
    if (awaits_verdict_) return;
    const std::vector<std::string> arguments = arguments_for("submit");
    if (!follower_ || !follower_->expects_run(arguments)) {
      stop_following();
      follower_.emplace(arguments);
    }
    awaits_verdict_ = true;
  } else if (!work_ && problem.result() != nullptr && problem.result()->verdict == Verdict::AC &&
             !problem.finding && Clock::now() > last_action_ + kIdleTime) {
    search(true);
  }
}

std::vector<std::string> Session::arguments_for(const std::string& command,
                                                std::vector<std::string> more) {
  const WatchedProblem& problem = *round_.current();
  if (problem.file.empty()) throw UserError("{} has no solution yet.", problem.name);
  // A bare name could be taken for an option, or for a problem.
  std::vector<std::string> arguments{
      command, contains(problem.file, "/") ? problem.file : "./" + problem.file};
  const std::string& named = problem.name.empty() ? other_problem_ : problem.name;
  if (!named.empty()) arguments.push_back("--problem=" + named);
  append(arguments, std::move(more));
  return arguments;
}

void Session::start(const std::string& activity, const std::vector<std::string>& arguments,
                    Ending at_end, Job::Kind kind) {
  cancel();
  work_ = {std::make_unique<Job>(arguments, kind), activity, std::move(at_end)};
}

void Session::cancel() {
  if (!work_) return;
  work_->job->cancel();
  cancelled_.push_back(std::move(work_->job));
  work_.reset();
}

bool Session::has_failed(Job& job) {
  if (job.exit_code() == 0) return false;
  say(error_in(job.err()), Style::Bad);
  return true;
}

void Session::in_foreground(std::vector<std::string> arguments) {
  cancel();
  arguments.insert(arguments.begin(), judge_program());
  foreground_(arguments);
}

Problem Session::loaded_problem() {
  const WatchedProblem& problem = *round_.current();
  const std::string& named = problem.name.empty() ? other_problem_ : problem.name;
  return named.empty() ? problem_for_source(problem.file, round_.workspace()).problem
                       : open_problem(named, round_.workspace(), problem.file);
}

void Session::select(std::size_t index) {
  if (index == round_.current_index() || index >= round_.problems().size()) return;
  cancel();
  stop_following();
  message_ = {};
  last_action_ = Clock::now();
  round_.select(index);
}

void Session::press(char key) try {
  WatchedProblem* problem = round_.current();
  if (problem == nullptr) return;
  message_ = {};
  last_action_ = Clock::now();
  const CaseResult* open = problem->open_case();
  switch (key) {
    case 'r':
      cancel();
      stop_following();
      problem->needs_judging = !problem->file.empty();
      return problem->finding.reset();
    case 'a': {
      const std::string& named = problem->name.empty() ? other_problem_ : problem->name;
      return in_foreground(
          {"add", "--problem=" + (named.empty() ? loaded_problem().folder : named)});
    }
    case 'e':
      return edit_case();
    case 'p':
      return paste_statement();
    case 's':
      return search(false);
    case 'k':
      return keep_counterexample();
    case 'c':
      return copy_bundle();
    case 'd':
      return in_foreground(open == nullptr || (problem->finding && problem->finding->failure)
                               ? arguments_for("debug")
                               : arguments_for("debug", {"--case", open->name}));
    case 'y':
      return accept_output();
    case 'u':
      return undo_accept();
    default:
      return;
  }
} catch (const std::exception& error) {
  say(error.what(), Style::Bad);
}

void Session::search(bool quietly) {
  std::vector<std::string> flags{"--json", "--budget", kSearchSeconds, "--seed",
                                 std::to_string(1 + searches_++ * kSeedsOfASearch)};
  if (quietly) flags.emplace_back("-j1");
  const auto at_end = [this, quietly](WatchedProblem& problem, Job& job) {
    problem.finding = {.summary = "No search: " + error_in(job.err())};
    if (job.out().empty()) {
      if (!quietly) has_failed(job);
      return;
    }
    const Json report = parse_json(job.out(), "the search's report");
    problem.finding = report.contains("compile_error") ? SearchEnding{} : finding_in(report);
  };
  start(quietly ? "searching quietly" : "searching", arguments_for("stress", flags), at_end,
        quietly ? Job::Kind::Quiet : Job::Kind::Usual);
}

void Session::keep_counterexample() {
  const std::optional<SearchEnding>& finding = round_.current()->finding;
  if (!finding || !finding->failure)
    throw UserError("There is no counterexample to keep. s searches for one.");
  std::vector<std::string> flags = finding->again;
  append(flags, {"--json", "--save"});
  start("keeping the case", arguments_for("stress", flags), [this](WatchedProblem&, Job& job) {
    // On success the new case has already cancelled this job, or soon starts a run.
    if (!contains(job.out(), "\"saved\""))
      say("It was not kept. " + error_in(job.err()), Style::Bad);
  });
}

void Session::edit_case() {
  const Problem problem = loaded_problem();
  const Case& stored = own_case(problem, round_.current()->open_case());
  std::vector<std::string> command = editor_command();
  append(command, {stored.input, answer_file_of(stored)});
  cancel();
  foreground_(command);
}

void Session::paste_statement() {
  const WatchedProblem& problem = *round_.current();
  const std::vector<std::string> arguments{
      "statement", problem.name.empty() ? "./" + problem.file : problem.name};
  // Over SSH it has to be pasted into the terminal.
  if (!read_clipboard()) return in_foreground(arguments);
  cancel();
  // Not as a job, since the file that it writes would cancel it.
  std::vector<std::string> command{judge_program()};
  append(command, arguments);
  const ProcessOutput stored = run_process({.command = command});
  if (stored.exit_code != 0) throw UserError("{}", error_in(stored.err));
  say("The statement is saved. " + error_in(stored.err),
      stored.err.empty() ? Style::Good : Style::Warning);
}

void Session::copy_bundle() {
  const auto at_end = [this](WatchedProblem& problem, Job& job) {
    if (has_failed(job)) return;
    problem.is_copied = true;
    const bool passes = !problem.needs_judging && problem.result() != nullptr &&
                        problem.result()->verdict == Verdict::AC;
    say(error_in(job.out() + job.err()) + (passes ? "" : " It has not passed its cases."),
        passes && job.err().empty() ? Style::Good : Style::Warning);
  };
  start("copying", arguments_for("bundle", {"--copy"}), at_end, Job::Kind::Terminal);
}

void Session::accept_output() {
  const CaseResult* open = round_.current()->open_case();
  if (round_.current()->needs_judging || open == nullptr ||
      (open->verdict != Verdict::WA && open->verdict != Verdict::SKIP))
    throw UserError("y takes the output of a case that is WA or has no answer, and none is shown.");
  const Problem problem = loaded_problem();
  const Case& stored = own_case(problem, open);
  const auto at_end = [this, name = stored.name, file = answer_file_of(stored)](WatchedProblem&,
                                                                                Job& job) {
    if (has_failed(job)) return;
    replaced_ = {file,
                 is_file(file) ? std::optional(read_whole(open_file(file).get())) : std::nullopt};
    write_file(file, job.out(), Overwrite::Yes);
    say(fmt::format("Your output is now the answer of {}. u undoes that.", name), Style::Good);
  };
  start("running", arguments_for("run", {"--case", stored.name}), at_end);
}

void Session::undo_accept() {
  if (!replaced_) throw UserError("There is nothing to undo.");
  const auto [file, before] = *std::exchange(replaced_, std::nullopt);
  before ? write_file(file, *before, Overwrite::Yes) : discard(file);
  say(fmt::format("{} is as it was.", from_here(file)));
}

}  // namespace judge
