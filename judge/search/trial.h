#pragma once
// A solution against the reference, on one input.

#include <deque>
#include <limits>
#include <optional>
#include <stop_token>
#include <string>

#include "model/search.h"
#include "run/case_run.h"

namespace judge {

/// An input of up to this size costs next to nothing to keep, to change or to run.
inline constexpr std::size_t kSmallInputBytes = 2 * kKiB;

/// One of the threads of a search, counted from 0.
using Lane = std::size_t;
/// A worker for each lane.
std::deque<Worker> workers_of(Engine& engine);

/// Both have compiled, for the same problem.
struct TestedPrograms {
  const Contestant& solution;
  /// Without one, only an interactor or a checker that needs no answer can reject an output.
  const Contestant* reference = nullptr;
  bool judge_output = true;   ///< Otherwise only a crash or a broken limit is a failure.
  bool side_by_side = false;  ///< Whether the solution starts before the reference has ended.
};

struct Check;

struct Trial {
  enum class Outcome {
    Passed,
    Failed,      ///< Earning only a part of the points is a failure too.
    Invalid,     ///< The description or a validator program refuses the input.
    Unanswered,  ///< The reference failed, and the solution was not judged.
    Skipped,     ///< Nothing was run.
  };
  Outcome outcome = Outcome::Skipped;
  CaseResult result;  ///< The solution's; the reference's when Unanswered; a message when Invalid.
  std::string input;
  std::optional<std::string> expected;
  std::shared_ptr<const CaseOptions> options;

  bool compared = false;            ///< Whether a wrong output would have been a failure.
  bool reference_too_slow = false;  ///< Whether the reference broke a limit.
  bool sanitized = false;           ///< Whether it was run with sanitizers too.
  bool warm = false;  ///< Whether a program ran warm, so that a failure needs to be confirmed.
  double cpu_ms = 0;  ///< Of the solution and the reference together.

  std::optional<std::string> output;  ///< The solution's, when it was not judged.
  const Check* check = nullptr;       ///< The one whose objection made it fail.
  std::optional<Objection> objection;
  Doubt doubt = Doubt::None;
  std::vector<const Check*> suspected_by;
};

/// What a search looks for: an input whose trial is Failed. Lanes call it at the same time.
using Objective = std::function<Trial(Lane, std::string input, const std::stop_token&)>;

/// How one input is to be tried.
struct Manner {
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  bool compare = true;  ///< Whether to run the reference, if there is one.
  bool alone = false;   ///< Whether to run the solution even when the reference breaks a limit.
  /// Whether the input may be larger than the problem allows. A right solution can then crash or
  /// break a limit, so only a wrong answer is a failure. Any other makes the trial Unanswered.
  bool oversized = false;
  bool examines = false;  ///< Whether an output that nothing judged gets the checks.
  /// Which inputs that pass are run again with sanitizers.
  enum class Sanitize { Never, Uncompared, Always } sanitize = Sanitize::Never;
  bool is_timed = false;         ///< Whether the clock may decide which checks are made.
  bool plain = false;            ///< Whether no program may run warm.
  const Check* check = nullptr;  ///< The only one to make.
  // A program is stopped here, if that comes before its limit.
  double reference_cpu_ms = kNoLimit;
  double solution_cpu_ms = kNoLimit;
};

constexpr bool breaks_limit(Verdict verdict) {
  return verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE;
}

/// A copy that is stopped after `cpu_ms`, if that comes before its limit.
inline Contestant stopped_at(Contestant program, double cpu_ms) {
  program.request.budget.cpu_ms = std::min(program.request.budget.cpu_ms, cpu_ms);
  return program;
}

/// For JE, throws std::runtime_error with the message and what the failed tool printed.
void throw_if_judge_failed(const CaseResult& result);

/// `data` holds `input`, and is given the reference's answer. Throws as throw_if_judge_failed().
Trial try_input(Worker& worker, const TestedPrograms& programs, CaseData& data, std::string input,
                const std::stop_token& stop);
/// The same on a stored case, by its own answer.
Trial try_case(Worker& worker, const Contestant& solution, const Case& stored);
/// Whether a validator program refuses the input. `trial` is then made Invalid.
bool is_refused(Worker& worker, const Problem& problem, const CaseData& data, Trial& trial);

/// A failed trial with its texts in full. With `diagnose`, a crash is traced to its line.
Counterexample explain(Worker& worker, const Contestant& solution, const Trial& trial,
                       bool diagnose);

/// `program`, built for answering. Throws UserError when it does not compile.
Contestant build_reference(Worker& worker, const Problem& problem, const Program& program);

/// Nothing when it cannot be built, and `why_not` then says why. If there are `others`, it may
/// include none of them, and no stored solution.
std::optional<Contestant> try_to_build(Worker& worker, const Problem& problem,
                                       const Program& program, std::span<const Program> others = {},
                                       std::string* why_not = nullptr);

/// All of a file in memory.
inline std::string content_of(const Fd& file) { return read_whole(file.get()); }

}  // namespace judge
