#pragma once
// What the passes of the shrinker share: the input at hand, and the one way to try others.

#include <set>

#include "base/hash.h"
#include "inputs/shrink/shrink.h"
#include "inputs/spec/random.h"
#include "inputs/validate/outline.h"

namespace judge::inputs {

using Numbers = std::vector<std::int64_t>;
/// Fewer values are better, and then values nearer to zero. Every step lowers this, so steps end.
using Weight = std::pair<std::size_t, Wide>;

/// A valid input that fails.
struct Specimen {
  std::string text;
  Outline outline;
  /// Its values, with each symbol as its rank from the simplest. The order in which the description
  /// lists an alphabet does not matter then.
  Numbers levels;
  Weight weight;
};

struct OutOfBudget {};

struct Shrinking {
  Shrinking(const Description& described, const std::string& input, FirstFailing failing,
            ShrinkBudget allowed);

  /// Makes the first of the candidates `from` to `count` - 1 that is valid, lighter than `limit`
  /// and fails the current input, and gives its index. It skips them from `until` on, since
  /// `candidates` must give the same input when it is asked again. Throws OutOfBudget.
  std::optional<std::size_t> take_first(
      std::size_t from, std::size_t count, const Candidates& candidates, Weight limit,
      std::chrono::steady_clock::time_point until = std::chrono::steady_clock::time_point::max());
  /// The same for values to be rendered, which must be lighter than the current ones.
  std::optional<std::size_t> improve(std::size_t from, std::size_t count,
                                     const std::function<Numbers(std::size_t)>& candidates);

  /// The same for changed copies of levels().
  std::optional<std::size_t> improve_levels(
      std::size_t count, const std::function<void(std::size_t, Numbers&)>& change);

  /// Turns the levels of an input with the current layout into values.
  Numbers values_for(Numbers levels) const;
  const Numbers& levels() const { return current.levels; }
  const Numbers& values() const { return current.outline.values; }
  std::size_t size() const { return current.weight.first; }
  const Variable& variable_at(std::size_t position) const {
    return description.variables[current.outline.variables[position]];
  }
  /// Half of the time that is left ends here.
  std::chrono::steady_clock::time_point halfway() const;

  const Description& description;
  FirstFailing first_failing;
  ShrinkBudget budget;
  Specimen current;
  Specimen best;
  std::function<void(const std::string&)> on_best;
  std::set<Digest> tried;
  std::uint64_t seed = std::uint64_t{1} << 40;  ///< Far from those that a search has tried.

 private:
  std::optional<Specimen> examine(std::string text) const;

  std::vector<Numbers> symbol_by_rank_;  ///< By variable.
  std::vector<Numbers> rank_by_symbol_;
};

}  // namespace judge::inputs
