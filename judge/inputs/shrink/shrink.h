#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "inputs/spec/description.h"

namespace judge::inputs {

/// An input of up to this many values is easy to read, so the search ends there.
inline constexpr std::size_t kSmallEnoughValues = 16;
/// Up to this many values, each one can be tried by itself within the usual budget.
inline constexpr std::size_t kModerateValues = 150;
/// Above this many values, each run is slow, so only large steps are tried.
inline constexpr std::size_t kLargeValues = 20 * kModerateValues;

struct ShrinkBudget {
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::size_t tries = 8'000;
  /// Ends at once when the input is large and no corner of it fails.
  bool keeps_large = false;
};

struct Shrunk {
  std::string input;
  std::size_t tries = 0;
  bool out_of_budget = false;
};

/// Gives candidate number i, or nothing to skip it. Several threads may call it at once.
using Candidates = std::function<std::optional<std::string>(std::size_t)>;
/// The lowest number below `count` whose candidate fails.
using FirstFailing =
    std::function<std::optional<std::size_t>(std::size_t count, const Candidates&)>;

/// The smallest failing input found, starting from a valid one that fails. Every candidate is valid
/// and new. Short of the deadline, the result depends on the arguments alone. `on_best` is told,
/// straight after `first_failing`, when its input is the best so far.
Shrunk shrink(const Description& description, const std::string& input,
              const FirstFailing& first_failing, const ShrinkBudget& budget,
              const std::function<void(const std::string&)>& on_best = {});

/// How much there is to read in a valid input: one for each number, each character of a string or a
/// grid, and each word from a list.
std::size_t count_values(const Description& description, std::string_view input);
/// An estimate for any text, which takes a short row of digits for one number.
std::size_t count_values(std::string_view input);

}  // namespace judge::inputs
