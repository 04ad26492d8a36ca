#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/stream.h"

namespace judge {

/// A 128-bit XXH3 hash.
struct Digest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  /// 32 digits, as `xxhsum -H2` prints them.
  std::string hex() const;
  auto operator<=>(const Digest&) const = default;
};

Digest hash(std::string_view bytes);
Digest hash(Stream& stream);
/// Of a regular file, from its start.
Digest hash_from_start(int file);
Digest hash_file(const std::string& path);

/// Hashes a sequence of fields. Strings carry their length, so fields cannot run together.
class Fingerprint {
 public:
  Fingerprint() { fields_.reserve(128); }

  Fingerprint& add(std::string_view text) {
    add(text.size());
    fields_.append(text);
    return *this;
  }
  Fingerprint& add(const Digest& digest) { return add(digest.high).add(digest.low); }

  template <typename Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  Fingerprint& add(Number number) {
    fields_.append(reinterpret_cast<const char*>(&number), sizeof number);
    return *this;
  }

  template <typename Range>
  Fingerprint& add_all(const Range& range) {
    add(range.size());
    for (const auto& item : range) add(item);
    return *this;
  }

  Digest digest() const { return hash(fields_); }

 private:
  std::string fields_;
};

/// Changes whenever the file does, with no need to read it: no tool can set the change time back.
/// It is zero for a missing file.
Digest file_stamp(const std::string& path);

}  // namespace judge
