#include "base/json_file.h"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/stream.h"
#include "base/text.h"

namespace judge {
namespace {

constexpr std::size_t kMaxDepth = 64;
constexpr std::size_t kMaxKeys = 10000;
/// A value takes 50 to 100 bytes of memory, however short its text is. The files that are read have
/// a key for most values, so even without spaces they need more text than this for each.
constexpr std::size_t kBytesPerValue = 8;
constexpr std::size_t kFreeValues = 100'000;

/// A first pass that refuses what the parser would take: deep nesting, repeated keys and too many
/// values.
class StructureCheck : public nlohmann::json_sax<Json> {
 public:
  StructureCheck(const std::string& name, std::size_t max_values)
      : name_(name), max_values_(max_values) {}

  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool key(std::string& key) override {
    if (!keys_.back().insert(key).second) {
      throw UserError("{}: the key \"{}\" appears twice. Keep one.", name_, key.substr(0, 80));
    }
    if (keys_.back().size() > kMaxKeys) {
      throw UserError("{}: an object has more than {} keys. Check the file.", name_, kMaxKeys);
    }
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view what = error.what();
    throw UserError("{}: not valid JSON: {}. Correct it there.", name_,
                    what.substr(what.find("] ") + 2, 300));
  }

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(std::int64_t /*value*/) override { return count_value(); }
  bool number_unsigned(std::uint64_t /*value*/) override { return count_value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override {
    return count_value();
  }
  bool string(std::string& /*value*/) override { return count_value(); }
  bool binary(Json::binary_t& /*value*/) override { return count_value(); }

 private:
  bool count_value() {
    if (++values_ > max_values_) {
      throw UserError(
          "{}: holds more than {} values, which is too many for its kind and size. Check the file.",
          name_, max_values_);
    }
    return true;
  }
  bool enter() {
    if (keys_.size() == kMaxDepth) {
      throw UserError("{}: nested more than {} levels deep. Check the file.", name_, kMaxDepth);
    }
    keys_.emplace_back();
    return count_value();
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  const std::string& name_;
  std::size_t max_values_;
  std::size_t values_ = 0;
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& name, std::size_t max_values) {
  StructureCheck check(name, max_values);
  Json::sax_parse(text, &check);
  return Json::parse(text);
}

Json parse_own_json(std::string_view text) { return Json::parse(text); }

std::string dump_json(const Json& value, int indent, bool only_ascii) {
  return value.dump(indent, ' ', only_ascii, Json::error_handler_t::replace);
}

Json read_json(const std::string& path, std::size_t limit) {
  const std::string text = read_text(path, limit);
  return parse_json(text, path, kFreeValues + text.size() / kBytesPerValue);
}

JsonObject::JsonObject(const Json& value, std::string place)
    : value_(&value), place_(std::move(place)) {
  if (!value.is_object()) throw UserError("{}: must be a JSON object, in {{ }}.", place_);
}

void JsonObject::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& item : value_->items()) {
    if (std::ranges::find(keys, item.key()) != keys.end()) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    const std::string hint = suggestion(item.key(), known);
    throw UserError("{}: unknown key \"{}\".{}", place_, item.key().substr(0, 80),
                    hint.empty() ? " The keys are: " + join(known, ", ") + "." : hint);
  }
}

void JsonObject::check_format(int newest) const {
  const double format = number("format").value_or(1);
  if (format > newest) {
    throw UserError("{}: \"format\" {} is newer than this judge reads ({}). Upgrade the judge.",
                    place_, format, newest);
  }
  if (format < 1 || format != static_cast<int>(format)) refuse("format", std::to_string(newest));
}

template <typename Value>
std::optional<Value> JsonObject::typed(const std::string& key, auto fits,
                                       std::string_view wanted) const {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!std::invoke(fits, *value)) refuse(key, wanted);
  return value->get<Value>();
}

std::optional<std::string> JsonObject::text(const std::string& key) const {
  return typed<std::string>(key, &Json::is_string, "text in double quotes");
}

std::optional<std::string> JsonObject::one_of(const std::string& key,
                                              const std::vector<std::string>& choices) const {
  const auto value = text(key);
  if (!value) return std::nullopt;
  std::string choice = lowercase(trim(*value));
  if (std::ranges::find(choices, choice) == choices.end()) {
    refuse(key, "one of " + join(choices, ", "));
  }
  return choice;
}

std::optional<double> JsonObject::number(const std::string& key) const {
  return typed<double>(key, &Json::is_number, "a number, without quotes");
}

std::optional<bool> JsonObject::flag(const std::string& key) const {
  return typed<bool>(key, &Json::is_boolean, "true or false");
}

std::optional<std::vector<std::string>> JsonObject::texts(const std::string& key) const {
  const auto fits = [](const Json& list) {
    return list.is_array() && std::ranges::all_of(list, &Json::is_string);
  };
  return typed<std::vector<std::string>>(key, fits, R"(a list of texts, such as ["a", "b"])");
}

std::optional<JsonObject> JsonObject::object(const std::string& key) const {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  return JsonObject(*value, fmt::format("{}: \"{}\"", place_, key));
}

std::vector<std::string> JsonObject::keys() const {
  std::vector<std::string> names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

const Json* JsonObject::find(const std::string& key) const {
  const auto found = value_->find(key);
  return found == value_->end() || found->is_null() ? nullptr : &*found;
}

void JsonObject::refuse(const std::string& key, std::string_view wanted) const {
  const Json* value = find(key);
  if (value == nullptr)
    throw UserError("{}: \"{}\" is missing. It must be {}.", place_, key, wanted);
  throw UserError("{}: \"{}\" must be {}, not {}.", place_, key, wanted,
                  value->dump().substr(0, 80));
}

}  // namespace judge
