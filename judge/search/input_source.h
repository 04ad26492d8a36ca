#pragma once
// The inputs that a search makes from a description.

#include <optional>
#include <string>
#include <vector>

#include "inputs/generate/generate.h"

namespace judge {

/// A short way to make an input again. It is written "12", "full3", "full3/5000" or
/// "full3+845+901".
struct Origin {
  std::int64_t start = 0;           ///< A seed, or the number of a shape.
  bool full = false;                ///< Whether it starts from a shape of the full size.
  std::vector<std::int64_t> edits;  ///< The seeds of the mutations that follow.
  std::size_t room = 0;             ///< How many values a shape is cut down to, if it is.

  bool operator==(const Origin&) const = default;
};

/// Nine in ten mistakes that a search finds show within this many runs.
inline constexpr std::int64_t kFirstSeeds = 256;
/// From this number on, the shapes are those of the larger description.
inline constexpr std::int64_t kFirstLargerShape = 1'000;

/// It keeps the command that repeats a finding short.
inline constexpr std::size_t kMostEdits = 16;

std::string to_text(const Origin& origin);
std::optional<Origin> parse_origin(std::string_view text);

/// Every function is pure, and gives a valid input or nothing.
struct InputSource {
  const inputs::Description& description;
  inputs::Dictionary dictionary;
  std::vector<std::string> samples;  ///< Valid ones.
  /// A narrower description, for the first seeds and the first shapes of the full size. The lowest
  /// failing run is reported, so a finding breaks it only when none of those fails.
  const inputs::Description* habitual = nullptr;
  /// A wider one, for the larger inputs of late seeds. The problem may well forbid them.
  std::optional<inputs::Description> larger;

  /// Whether this seed is for changing a known input, where there is one.
  static bool is_for_mutation(std::int64_t seed);

  /// Whether the seed is late enough for the larger description, and there is one.
  bool reaches_larger(std::int64_t seed) const;
  /// Whether the input is made from the larger description.
  bool is_larger(const Origin& origin) const;
  /// What a seed gives when nothing is known about other inputs.
  Origin origin_of(std::int64_t seed) const;
  std::optional<std::string> make(const Origin& origin) const;
  std::optional<std::string> edit(const std::string& input, std::int64_t seed) const;
};

}  // namespace judge
