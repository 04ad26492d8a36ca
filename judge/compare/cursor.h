#pragma once

#include <cstdint>
#include <string_view>

#include "base/stream.h"
#include "base/text.h"

namespace judge {

/// A place in a stream, with a view of the bytes on both sides. It allocates nothing.
/// A view lasts until a call has to read on.
class Cursor {
 public:
  /// How far one can always see, in either direction.
  static constexpr std::size_t kReach = 4 * kKiB;

  explicit Cursor(Stream& stream) : stream_(stream) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  /// At least `wanted` bytes, which is at most kReach; fewer only when the stream has no more.
  std::string_view ahead(std::size_t wanted = 1) {
    if (end_ - at_ < wanted && !ended_) fill(wanted);
    return {buffer_ + at_, end_ - at_};
  }
  /// At least kReach bytes, or all since the stream's start.
  std::string_view behind() const { return {buffer_, at_}; }
  /// Moves over bytes that ahead() has shown.
  void advance(std::size_t count) { at_ += count; }

  template <typename Predicate>
  void skip_while(Predicate predicate) {
    while (!at_end() && predicate(buffer_[at_])) ++at_;
  }

  bool at_end() { return ahead().empty(); }
  bool at(char c) { return !at_end() && buffer_[at_] == c; }
  bool before_token() { return !at_end() && !is_space(buffer_[at_]); }
  bool after_token() const { return at_ > 0 && !is_space(buffer_[at_ - 1]); }

  /// Whether behind() goes back to the stream's start.
  bool sees_start() const { return dropped_ == 0; }
  // Both count from 1. A column is a byte.
  std::uint64_t line() const;
  std::uint64_t column() const;

 private:
  static constexpr std::size_t kBlock = 64 * kKiB;

  void fill(std::size_t wanted);
  void drop_old_bytes();

  Stream& stream_;
  bool ended_ = false;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
  std::uint64_t dropped_ = 0;
  std::uint64_t dropped_lines_ = 0;
  std::uint64_t dropped_of_last_line_ = 0;
  char buffer_[2 * kReach + kBlock];  // Not zeroed: most outputs are a few bytes.
};

}  // namespace judge
