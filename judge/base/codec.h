#pragma once
// Values as bytes, for a reader from the same build: fields travel as they lie in memory.
// Write a layout once, as a function of `auto& io`, and it serves the Encoder and the Decoder.

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace judge {

struct Encoder {
  void operator()(const auto&... values) { (field(values), ...); }
  /// Goes before the items of a list.
  void length(const auto& items) { field(items.size()); }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void field(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void field(const std::string& text) {
    length(text);
    bytes += text;
  }
  void field(const std::vector<std::string>& texts) {
    length(texts);
    for (const std::string& text : texts) field(text);
  }

  std::string bytes;
};

/// It checks nothing, so the bytes must be what an Encoder wrote.
struct Decoder {
  void operator()(auto&... values) { (field(values), ...); }
  void length(auto& items) {
    std::size_t size = 0;
    field(size);
    items.resize(size);
  }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void field(T& value) {
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
  }
  void field(std::string& text) {
    length(text);
    bytes.remove_prefix(bytes.copy(text.data(), text.size()));
  }
  void field(std::vector<std::string>& texts) {
    length(texts);
    for (std::string& text : texts) field(text);
  }

  std::string_view bytes;  ///< What is still to be read.
};

}  // namespace judge
