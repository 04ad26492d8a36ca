#pragma once
// What judging produces. Texts hold raw bytes: whoever shows them makes them printable.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/gap.h"
#include "model/limits.h"
#include "model/verdict.h"

namespace judge {

struct Measurement {
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
  int exit_code = 0;  ///< Meaningless when there is a signal.
  int signal = 0;
};

/// "SIGSEGV" for 11, and back (0 for an unknown name).
std::string signal_name(int signal);
int signal_number(const std::string& name);

/// A part of a longer text.
struct Excerpt {
  std::string text;
  bool cut = false;  ///< Whether there was more.
  /// Where in `text` the comparer found the first difference.
  std::optional<std::size_t> difference;
};

inline constexpr std::size_t kExcerptBytes = 2048;

inline Excerpt excerpt_of(const std::string& text) {
  return {text.substr(0, kExcerptBytes), text.size() > kExcerptBytes};
}

/// Of an input that holds several tests, the first that fails.
struct FailedTest {
  std::size_t number = 0;  ///< Counted from 1.
  std::size_t of = 0;
  Excerpt input;  ///< A whole input of this one test.
  // For a wrong answer.
  Excerpt expected;
  Excerpt output;
  std::string message;
  bool passes_alone = false;
};

/// What explains a failed or unjudged case. Each part is at most a few KiB.
struct Evidence {
  Excerpt input;
  Excerpt expected;    ///< Around the first difference.
  Excerpt output;      ///< Around the first difference, or its start when there is none.
  Excerpt errors;      ///< stderr.
  Excerpt transcript;  ///< Lines "> from the solution" and "< from the interactor".
  std::optional<FailedTest> test;
};

/// The message of the one kind of undecided case that a checker could not decide.
inline constexpr const char* kUndecidedDialogue =
    "undecided, as the problem is interactive and has no interactor";

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::SKIP;
  std::optional<Measurement> measured;  ///< Nothing when the case was not run.
  std::string message;
  std::string diagnosis;  ///< For a traced crash: the fault, `file:line` and the source line.
  /// What a checker awarded: testlib's `points` or ICPC's score.txt, and score_multiplier.txt.
  std::optional<double> points;
  std::optional<double> multiplier;
  bool cached = false;
  std::shared_ptr<const Evidence> evidence;
  bool undecided = false;  ///< It is SKIP, because only a checker or an interactor could tell.
};

struct Compilation {
  bool cached = false;
  double seconds = 0;
  std::string log;
};

struct GroupScore {
  std::string name;
  Verdict verdict = Verdict::SKIP;
  double score = 0;
  std::optional<double> max_score;
  bool is_unexpected = false;  ///< The solution misses what is expected of it in this group.
};

/// Where to look for the mistake in a failed submission.
struct Clue {
  CaseResult failure;              ///< On the smallest failing input that was found.
  std::vector<std::size_t> lines;  ///< The likeliest first.
};

struct SubmissionResult {
  std::string problem;
  std::string source;         ///< Relative to the workspace when it lies in one, else as typed.
  std::string language;       ///< "cpp"
  std::string language_name;  ///< "C++"
  std::string author;         ///< Whose file it is, in a folder of people's files; else empty.
  std::string author_id;      ///< The number that a course system gave that person, if any.
  Limits limits;              ///< With the language's allowance.
  Excerpt code;               ///< The source text of one that failed, for a reader who lacks it.
  Compilation compile;
  std::vector<CaseResult> cases;

  Verdict verdict = Verdict::SKIP;
  Expected expected = Expected::AC;
  bool ok = false;
  std::string message;  ///< Why it is not as expected, where the verdict does not say.
  std::optional<double> score;
  std::optional<double> max_score;
  std::vector<GroupScore> groups;
  std::optional<Clue> clue;

  /// Its place in the whole run, and which slice of its cases this is. Shards are merged by these.
  std::size_t index = 0;
  std::size_t part = 0;
};

/// A problem or file that could not be judged.
struct ProblemError {
  std::string problem;
  std::string message;
  std::string source;           ///< The one file at fault; empty when it is the whole problem.
  bool is_judge_error = false;  ///< The judge or the machine failed, and no file is at fault.
};

/// Why something of a person's in a class has no result.
struct Omission {
  std::string author;
  std::string problem;  ///< Empty when it is not known.
  std::string reason;   ///< A few words that fit a cell of a table.
  std::string author_id;

  auto operator<=>(const Omission&) const = default;
};

inline constexpr const char* kNoFile = "no file";
/// The report's errors say why.
inline constexpr const char* kNotJudged = "judging failed";

struct Shard {
  int index = 1;  ///< Counted from 1.
  int count = 1;
  std::string contents;  ///< A hash of all the work, equal on every shard of one run.
};

struct Report {
  std::vector<SubmissionResult> submissions;
  std::vector<ProblemError> errors;
  std::vector<Omission> omissions;
  std::vector<Gap> gaps;
  std::vector<std::string> warnings;
  std::string isolation;  ///< "full", "partial" or "off".
  std::vector<std::string> isolation_layers;
  std::optional<Shard> shard;
  double seconds = 0;
};

}  // namespace judge
