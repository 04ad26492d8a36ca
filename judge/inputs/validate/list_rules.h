#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inputs/spec/description.h"

namespace judge::inputs {

struct RuleFault {
  std::optional<std::size_t> row;  ///< Nothing when the list as a whole is at fault.
  std::string reason;
  std::optional<std::size_t> earlier_row;  ///< The one that `row` repeats.
};

/// `cells` holds the list's rows one after another. `domain` is the rule's first..last, in which
/// all of them lie.
std::optional<RuleFault> check_rule(const Rule& rule, std::span<const std::int64_t> cells,
                                    Range domain);

std::size_t side_of_square(std::size_t cells);
/// The cell that must equal `cell`, in a palindrome or in a symmetric square.
std::size_t mirror_of(std::size_t cell, std::size_t cells, Pattern pattern);

/// Disjoint sets of the numbers below `count`.
class Components {
 public:
  explicit Components(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::size_t root(std::size_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  /// The root of `into` stays the root. False when they were one already.
  bool join(std::size_t item, std::size_t into) {
    item = root(item);
    parent_[item] = root(into);
    return parent_[item] != item;
  }

 private:
  std::vector<std::size_t> parent_;
};

}  // namespace judge::inputs
