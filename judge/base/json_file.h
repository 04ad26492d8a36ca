#pragma once

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cstdint>
#include "base/fd.h"

namespace judge {

using Json = nlohmann::ordered_json;

/// Parses a user's JSON. A syntax error, a repeated key or nesting past 64 levels is a UserError
/// that names `name` and the line or key. So are more than `max_values` values, before they take
/// any memory.
Json parse_json(std::string_view text, const std::string& name, std::size_t max_values = SIZE_MAX);
/// The same for a file, whose size sets how many values it may hold.
Json read_json(const std::string& path, std::size_t limit = 4 * kMiB);

// Other layers parse and print only through this file, so that this work is compiled once, and
// optimised.
/// For text that the judge wrote.
Json parse_own_json(std::string_view text);
/// On one line, unless there is an `indent`. Bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const Json& value, int indent = -1, bool only_ascii = false);

/// Typed access to one object of a user's file. Every refusal names the place and the key.
class JsonObject {
 public:
  /// `place` is the file's name, followed by the keys that lead here. `value` must outlive this.
  JsonObject(const Json& value, std::string place);

  /// Refuses any other key, suggesting the nearest.
  void allow_only(std::initializer_list<std::string_view> keys) const;
  /// Refuses a "format" other than 1 to `newest`.
  void check_format(int newest) const;

  // Each of these gives nothing when the key is absent or null.
  std::optional<std::string> text(const std::string& key) const;
  std::optional<std::string> one_of(const std::string& key,
                                    const std::vector<std::string>& choices) const;
  std::optional<double> number(const std::string& key) const;
  std::optional<bool> flag(const std::string& key) const;
  std::optional<std::vector<std::string>> texts(const std::string& key) const;
  std::optional<JsonObject> object(const std::string& key) const;

  std::vector<std::string> keys() const;
  const Json* find(const std::string& key) const;
  const std::string& place() const { return place_; }

  /// Throws `PLACE: "KEY" must be WANTED.`
  [[noreturn]] void refuse(const std::string& key, std::string_view wanted) const;

 private:
  template <typename Value>
  std::optional<Value> typed(const std::string& key, auto fits, std::string_view wanted) const;

  const Json* value_;
  std::string place_;
};

}  // namespace judge
