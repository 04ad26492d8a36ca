#include "compare/scan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace judge {
namespace {

// SSE2 on x86-64 and NEON on ARM: every such processor has them.
using Vector = unsigned char __attribute__((vector_size(16)));
constexpr std::size_t kWidth = sizeof(Vector);

Vector load(const char* bytes) {
  Vector vector;
  std::memcpy(&vector, bytes, kWidth);
  return vector;
}

Vector to_lower(Vector bytes) { return bytes | (Vector(bytes - 'A' < 26) & 0x20); }
char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }

std::size_t leading_zero_bytes(std::uint64_t word) {
  const bool little = std::endian::native == std::endian::little;
  return (little ? std::countr_zero(word) : std::countl_zero(word)) / 8;
}

template <bool kIgnoreCase>
std::size_t common_prefix(std::string_view a, std::string_view b, std::size_t size) {
  const auto fold = [](auto bytes) { return kIgnoreCase ? to_lower(bytes) : bytes; };
  std::size_t at = 0;
  for (; at + kWidth <= size; at += kWidth) {
    const Vector differing = fold(load(&a[at])) ^ fold(load(&b[at]));
    const auto [front, back] = std::bit_cast<std::array<std::uint64_t, 2>>(differing);
    if ((front | back) != 0) {
      return at + (front != 0 ? leading_zero_bytes(front) : 8 + leading_zero_bytes(back));
    }
  }
  while (at < size && fold(a[at]) == fold(b[at])) ++at;
  return at;
}

}  // namespace

std::size_t common_prefix(std::string_view a, std::string_view b, bool ignore_case) {
  const std::size_t size = std::min(a.size(), b.size());
  // memcmp does not say where, but it uses the widest vectors that this processor has.
  if (std::memcmp(a.data(), b.data(), size) == 0) return size;
  return ignore_case ? common_prefix<true>(a, b, size) : common_prefix<false>(a, b, size);
}

std::size_t count_line_ends(std::string_view text) {
  constexpr std::size_t kStep = 4 * kWidth;
  constexpr std::size_t kMostSteps = 255 / 4;  // Before a lane's counter could overflow.
  std::size_t count = 0;
  while (text.size() >= kStep) {
    const std::size_t size = std::min(text.size() / kStep, kMostSteps) * kStep;
    Vector counters{};
    for (const char* at = text.data(); at != text.data() + size; at += kStep) {
      const auto found = [at](int index) { return Vector(load(at + index * kWidth) == '\n'); };
      counters -= (found(0) + found(1)) + (found(2) + found(3));  // A match is -1.
    }
    for (std::size_t lane = 0; lane < kWidth; ++lane) count += counters[lane];
    text.remove_prefix(size);
  }
  return count + std::ranges::count(text, '\n');
}

}  // namespace judge
