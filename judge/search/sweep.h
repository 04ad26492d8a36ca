#pragma once
// The search itself: a source of inputs, a way to try them, and the evaluator. It starts no
// process.

#include "search/evaluator.h"
#include "search/input_source.h"

namespace judge {

inline constexpr double kDefaultBudgetSeconds = 10;

struct SweepOptions {
  // Exactly one of these two gives the inputs.
  const InputSource* source = nullptr;
  /// Gives a trial that holds only the input for a seed, or an Invalid one.
  std::function<Trial(Lane, std::int64_t seed)> generator;

  std::function<Trial(Lane, std::string input, const Manner&, const std::stop_token&)> test;
  Lanes lanes;

  std::int64_t seed = 1;
  /// With this and no `budget_seconds`, the search takes as long as it takes.
  std::optional<std::size_t> runs;
  std::optional<double> budget_seconds;

  bool has_reference = true;
  bool compares = true;  ///< Whether a reference, an interactor or a checker judges the output.
  /// Whether an input is taken as forbidden when the reference breaks a limit on it.
  bool needs_answer = false;
  bool can_shrink = true;
  Manner::Starts starts = Manner::Starts::Confirmed;
  double limit_ms = 0;  ///< The solution's.
};

struct FoundInput {
  std::size_t run = 0;
  Origin origin;
  Trial trial;
};

/// Runs in which the solution was not tried, for one kind of reason.
struct Untried {
  std::size_t count = 0;
  std::string first;  ///< The first one's seed and reason.
};

struct Swept {
  std::optional<FoundInput> finding;
  std::size_t runs = 0;  ///< Those that were made.
  Untried invalid;
  Untried unanswered;
  SearchCoverage coverage;
  // Of the inputs that passed.
  FoundInput slowest;
  FoundInput most_memory;
  /// The answer, if there were many and all were the same.
  std::optional<std::string> only_answer;
};

/// Run i uses seed + i, and the lowest failing run wins, but without `runs` a slow one is not
/// waited for. Three kinds of finding are kept back while the search looks for a better one: a
/// large input that breaks a limit, an input that the reference could not answer, and one that
/// cannot be shrunk.
Swept sweep(const SweepOptions& options, const Listener& listener);

}  // namespace judge
