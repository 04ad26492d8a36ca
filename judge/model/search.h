#pragma once
// What `stress`, `shrink` and `add` produce. Texts hold raw bytes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/description.h"
#include "model/event.h"
#include "model/results.h"

namespace judge {

/// What a check has against an output, when no reference gives the answer.
struct Objection {
  std::string message;
  // The output that it was compared with, if any, and the input of that where it is another one.
  std::string other_label;
  std::string other_output;
  std::optional<std::string> other_input;
  std::string longer_input;  ///< When the fault showed only after the check had added to the input.
  std::string check;
};

/// Why a program may be right although it fails on an input that is allowed.
enum class Doubt {
  None,
  Check,          ///< The check that objects can only suspect.
  CollidingKeys,  ///< The input was made to slow down a hash table.
  Interpreter,    ///< CPython is too slow, and no reference shows that the limit can be met.
  Sanitizers,     ///< Only they saw a fault.
};

struct Counterexample {
  std::string input;
  std::optional<std::string> expected;  ///< Nothing when no reference answered.
  std::string output;
  CaseResult result;

  // Where it came from: a seed, or else a stored case.
  std::optional<std::int64_t> seed;
  std::string stored_case;
  /// For `stress --from`. Empty when the seed alone gives the input.
  std::string origin;

  // How much there is to read in it, before and after shrinking.
  std::size_t values_found = 0;
  std::size_t values = 0;
  bool out_of_budget = false;  ///< Whether shrinking was cut short.

  std::vector<std::string> broken_habits;  ///< Of a draft.
  bool larger_than_draft = false;
  Doubt doubt = Doubt::None;
  std::optional<Objection> objection;
  std::string saved_as;  ///< A case's name.
};

struct ShortRun {
  std::string input;
  std::string output;
  std::optional<std::string> expected;  ///< The reference's, which differs.
};

/// What a search that found nothing has tried.
struct SearchCoverage {
  // Inputs that the solution passed.
  std::size_t inputs = 0;
  std::size_t compared = 0;
  std::size_t undecided = 0;  ///< Of those compared: the outputs differ, and both may be right.
  std::size_t sanitized = 0;
  std::size_t full_size = 0;
  std::size_t larger = 0;  ///< Than a draft allows. They count for nothing else here.
  bool exhausted = false;  ///< Whether it ended early, because no new input came.

  std::vector<std::string> checks;  ///< Those that stood in for a reference.
  std::vector<ShortRun> by_hand;    ///< For a person to check, as nothing could decide them.

  std::size_t most_values = 0;
  std::size_t most_values_compared = 0;

  // The most that the solution took, and what it may take.
  double cpu_ms = 0;
  std::int64_t memory_kib = 0;
  Limits limits;
  std::string slowest;  ///< For `stress --from`.
};

/// What one source of inputs was given.
struct SourceUse {
  std::string name;
  std::size_t seeds = 0;
  double seconds = 0;  ///< Of all workers together.
};

struct SearchResult {
  /// Up to the one that is reported; for `shrink`, the candidates that were tried.
  std::size_t runs = 0;
  double seconds = 0;
  std::optional<Counterexample> counterexample;
  std::optional<std::string> compile_error;  ///< The log, when the solution did not compile.
  std::vector<std::string> warnings;
  /// False when only crashes and broken limits were looked for.
  bool compared = false;
  std::optional<SearchCoverage> coverage;
  std::vector<SourceUse> sources;                ///< Only when they were asked for.
  std::optional<DescriptionSource> description;  ///< Nothing with a generator alone.

  bool ok() const { return !counterexample && !compile_error; }
};

/// What new cases do to one stored solution.
struct SolutionFailure {
  std::string source;
  bool should_pass = false;
  /// The first case that it fails. Nothing when it was too slow to wait for.
  std::optional<CaseResult> failure;
};

struct Addition {
  std::vector<std::string> cases;
  std::size_t solutions = 0;
  std::vector<SolutionFailure> failures;
};

}  // namespace judge
