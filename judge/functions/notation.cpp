#include "functions/notation.h"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"

namespace judge {
namespace {

/// Takes a name, a value or a sign off the front of `text`, with the commas and spaces before it.
std::string_view take_piece(std::string_view& text) {
  while (!text.empty() && (is_space(text.front()) || text.front() == ',')) text.remove_prefix(1);
  std::size_t end = text.starts_with('=') ? 1 : 0;
  bool quoted = false;
  for (int depth = 0; end < text.size() && !text.starts_with('='); ++end) {
    const char c = text[end];
    if (!quoted && depth == 0 && (is_space(c) || c == ',' || c == '=')) break;
    if (quoted && c == '\\') ++end;
    if (c == '"') quoted = !quoted;
    if (!quoted) depth += int(c == '[') - int(c == ']');
  }
  const std::string_view piece = text.substr(0, end);
  text.remove_prefix(piece.size());
  return piece;
}

template <typename Integer>
bool is_integer_of(const Json& value) {
  using Bounds = std::numeric_limits<Integer>;
  if (value.is_number_unsigned()) return value.get<std::uint64_t>() <= Bounds::max();
  return value.is_number_integer() && value.get<std::int64_t>() >= Bounds::min();
}

bool has_type(const Json& value, Function::Scalar scalar, std::size_t depth) {
  if (depth > 0) {
    return value.is_array() && std::ranges::all_of(value, [&](const Json& item) {
             return has_type(item, scalar, depth - 1);
           });
  }
  using enum Function::Scalar;
  switch (scalar) {
    case Int:
      return is_integer_of<std::int32_t>(value);
    case Long:
      return is_integer_of<std::int64_t>(value);
    case Double:
      return value.is_number();
    case Bool:
      return value.is_boolean();
    case String:
      return value.is_string();
    case Char:
      return value.is_string() && value.get_ref<const std::string&>().size() == 1;
  }
  return false;
}

void write_for_driver(const Json& value, std::string& out) {
  if (value.is_array()) {
    out += std::to_string(value.size()) + ' ';
    for (const Json& item : value) write_for_driver(item, out);
    out += '\n';
  } else if (value.is_string()) {
    out += 's';
    for (const unsigned char byte : value.get_ref<const std::string&>()) {
      fmt::format_to(std::back_inserter(out), "{:02x}", byte);
    }
    out += ' ';
  } else {
    out += (value.is_number_integer() ? std::to_string(value.get<std::int64_t>()) : value.dump()) +
           ' ';
  }
}

}  // namespace

Json parse_arguments(const Function& function, std::string_view text, const std::string& name) {
  const std::vector<Function::Value>& parameters = function.values;
  const auto refuse = [&](const std::string& cause) {
    const auto example = transformed(parameters, [](const auto& one) { return one.name + " = …"; });
    throw UserError("{}: {}. Write the input as {}", name, cause, join(example, ", "));
  };
  text = trim(text);
  if (text.starts_with("Input:")) text.remove_prefix(text.find(':') + 1);
  Json arguments(parameters.size(), Json());
  std::size_t count = 0;
  for (std::string_view piece; !(piece = take_piece(text)).empty(); ++count) {
    std::size_t index = count;
    if (trim(text).starts_with('=')) {
      index = std::ranges::find(parameters, piece, &Function::Value::name) - parameters.begin();
      if (index == parameters.size())
        refuse(fmt::format("there is no parameter {}", piece.substr(0, 40)));
      take_piece(text);
      piece = take_piece(text);
    }
    if (index >= parameters.size())
      refuse("it has more than " + count_of(parameters.size(), "value"));
    const Function::Value& parameter = parameters[index];
    if (!arguments[index].is_null()) refuse(parameter.name + " is given twice");
    arguments[index] = parse_json(piece, name + ": " + parameter.name);
    if (!has_type(arguments[index], parameter.type.scalar, parameter.type.depth)) {
      refuse(fmt::format("{} does not fit its type, {}", parameter.name, name_of(parameter.type)));
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (arguments[i].is_null()) refuse(parameters[i].name + " is missing");
  }
  return arguments;
}

std::string show_arguments(const Function& function, const Json& arguments) {
  std::vector<std::string> parts;
  for (const Json& value : arguments) {
    parts.push_back(function.values[parts.size()].name + " = " +
                    value.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return join(parts, ", ") + "\n";
}

std::string input_for_driver(const Json& arguments) {
  std::string out;
  for (const Json& value : arguments) write_for_driver(value, out);
  return out;
}

}  // namespace judge
