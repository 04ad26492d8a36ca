#pragma once
// For tests and fuzzers, which run no programs.

#include "inputs/shrink/shrink.h"

namespace judge::inputs {

/// Tries the candidates in order, on the calling thread.
inline FirstFailing one_by_one(std::function<bool(const std::string&)> fails) {
  return [fails = std::move(fails)](std::size_t count,
                                    const Candidates& candidates) -> std::optional<std::size_t> {
    for (std::size_t index = 0; index < count; ++index) {
      if (const auto input = candidates(index); input && fails(*input)) return index;
    }
    return std::nullopt;
  };
}

}  // namespace judge::inputs
