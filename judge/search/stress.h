#pragma once
// Searches for an input on which a solution fails, and makes it small.

#include <cstdint>
#include <optional>

#include "inputs/lookup/condition_table.h"
#include "inputs/spec/description.h"
#include "model/search.h"
#include "search/sweep.h"

namespace judge {

struct SearchOptions {
  /// Nothing when the problem has none. Inputs are then not shrunk.
  std::optional<inputs::Description> description;
  /// Whether the description's bounds are guesses from the cases. An input that the reference
  /// cannot answer in time is then taken as forbidden, like one on which it crashes.
  bool guessed = false;
  /// Whether it lacks a part of its statement. An input that confuses the reference is then taken
  /// as forbidden too.
  bool may_be_too_wide = false;
  std::optional<inputs::ConditionTable> conditions;  ///< Of a drafted description.
  /// Makes the inputs in place of the description. Its first argument is the seed.
  std::optional<Program> generator;
  /// Without a reference, the answer that nearly all of these give is taken as right.
  std::vector<Program> others;
  /// The one input to try, in place of a search.
  std::optional<Origin> from;
  std::int64_t seed = 1;
  /// With this and no `budget_seconds`, the search takes as long as it takes.
  std::optional<std::size_t> runs;
  std::optional<double> budget_seconds;
  bool diagnose = true;
  bool reads_reference = true;  ///< Whether inputs may use the literals in its text.
  bool stores = false;          ///< Whether a large input that can be packed is preferred.
  bool explains = false;        ///< Whether a note says of each run why it was made.
};

/// A Sweep with real programs, and then a reduce(). Throws UserError when a generator fails, or
/// when not one input could be tried.
SearchResult stress(Engine& engine, const TestedPrograms& programs, const SearchOptions& options,
                    const Listener& listener);

/// Shrinks the first of `cases` that the solution fails. There must be a description.
SearchResult shrink_case(Engine& engine, const TestedPrograms& programs,
                         const std::vector<std::size_t>& cases, const SearchOptions& options,
                         const Listener& listener);

}  // namespace judge
