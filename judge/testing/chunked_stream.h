#pragma once

#include <algorithm>
#include <random>
#include <string_view>

#include "base/stream.h"

namespace judge::testing {

/// Hands out its bytes in pieces of random size, as a pipe may.
class ChunkedStream : public Stream {
 public:
  ChunkedStream(std::string_view bytes, std::size_t largest_piece, unsigned seed = 1)
      : bytes_(bytes), largest_piece_(largest_piece), random_(seed) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t size = 1 + random_() % largest_piece_;
    return bytes_.read(buffer.first(std::min(size, buffer.size())));
  }

 private:
  StringStream bytes_;
  std::size_t largest_piece_;
  std::minstd_rand random_;
};

}  // namespace judge::testing
