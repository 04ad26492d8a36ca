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

/// Each item needs a place: the root's, or one of two below an earlier node.
bool is_tree(const Json& value) {
  std::size_t places = 1;
  std::size_t index = 0;
  return value.is_array() && std::ranges::all_of(value, [&](const Json& item) {
           const bool has_place = index++ < places;
           if (!item.is_null()) places += 2;
           return item.is_null() || (has_place && is_integer_of<std::int32_t>(item));
         });
}

bool is_scalar(const Json& value, Function::Scalar scalar) {
  using enum Function::Scalar;
  switch (scalar) {
    case List:
      return has_type(value, {Int, 1});
    case Tree:
      return is_tree(value);
    case Void:
      return value.is_null();
    case TreeValue:
    case Count:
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
  } else if (value.is_null()) {
    out += std::to_string(kNoNode) + ' ';
  } else if (value.is_string()) {
    out += 's';
    for (const unsigned char byte : value.get_ref<const std::string&>()) {
      fmt::format_to(std::back_inserter(out), "{:02x}", byte);
    }
    out += ' ';
  } else {
    out +=
        (value.is_number_integer() ? std::to_string(value.get<std::int64_t>()) : dump_json(value)) +
        ' ';
  }
}

/// False when a TreeValue is in no tree.
bool write_arguments(const Function& function, const Json& arguments, std::string& out) {
  const Json* tree = nullptr;
  for (std::size_t i = 0; i < function.values.size(); ++i) {
    const Function::Type& type = function.values[i].type;
    if (type.scalar == Function::Scalar::Tree && type.depth == 0) tree = &arguments[i];
    if (type.scalar != Function::Scalar::TreeValue) {
      write_for_driver(arguments[i], out);
      continue;
    }
    if (tree == nullptr) return false;
    if (type.depth > 0) write_for_driver(arguments[i].size(), out);
    for (const Json& value : arguments[i]) {  // A number is a list of itself.
      const auto found = std::find(tree->begin(), tree->end(), value);
      if (found == tree->end()) return false;
      write_for_driver(found - tree->begin() - std::count(tree->begin(), found, nullptr), out);
    }
  }
  return true;
}

/// Empty when the arguments fit.
std::string misfit_of(const Function& function, const Json& arguments) {
  bool has_tree_value = false;
  for (std::size_t i = 0; i < function.values.size(); ++i) {
    const Function::Value& parameter = function.values[i];
    if (arguments[i].is_null()) return parameter.name + " is missing";
    if (!has_type(arguments[i], parameter.type))
      return fmt::format("{} does not fit its type, {}", parameter.name, name_of(parameter.type));
    has_tree_value = has_tree_value || parameter.type.scalar == Function::Scalar::TreeValue;
  }
  std::string unused;
  const bool is_found = !has_tree_value || write_arguments(function, arguments, unused);
  return is_found ? "" : "a node's value is not in the tree";
}

std::size_t method_index(const Function& constructor, const Json& name) {
  return std::ranges::find(constructor.methods, name.get<std::string>(), &Function::name) -
         constructor.methods.begin();
}

Json parse_calls(const Function& constructor, const std::vector<WrittenValue>& values,
                 const std::string& name) {
  if (!are_calls(values)) {
    throw UserError(R"({}: write the input as a list of names, ["{}", …], and a list with the )"
                    "arguments of each call.",
                    name, constructor.name);
  }
  Json calls = Json::array({parse_json(values[0].text, name), parse_json(values[1].text, name)});
  for (std::size_t i = 0; i < calls[0].size(); ++i) {
    const std::string called = calls[0][i];
    const auto refuse = [&](const std::string& cause) {
      throw UserError("{}: call {}, {}: {}.", name, i + 1, called.substr(0, 40), cause);
    };
    const std::size_t index = method_index(constructor, called);
    if (i == 0 && called != constructor.name) refuse("the first must be " + constructor.name);
    if (i > 0 && index == constructor.methods.size())
      refuse(constructor.name + " has no such method");
    const Function& function = i == 0 ? constructor : constructor.methods[index];
    Json& arguments = calls[1][i];
    if (arguments == Json::array({nullptr})) arguments.clear();
    if (arguments.size() != function.values.size())
      refuse("it takes " + count_of(function.values.size(), "argument"));
    if (const std::string misfit = misfit_of(function, arguments); !misfit.empty()) refuse(misfit);
  }
  return calls;
}

}  // namespace

std::vector<WrittenValue> written_values(std::string_view text) {
  text = trim(text);
  if (text.starts_with("Input:") || text.starts_with("Input\n")) text.remove_prefix(6);
  std::vector<WrittenValue> values;
  for (std::string_view piece; !(piece = take_piece(text)).empty();) {
    if (piece == "Output" || piece.starts_with("Output:")) break;
    if (trim(text).starts_with('=')) {
      take_piece(text);
      values.push_back({piece, take_piece(text)});
    } else {
      values.push_back({"", piece});
    }
  }
  return values;
}

std::string_view first_piece(std::string_view text) { return take_piece(text); }

bool are_calls(const std::vector<WrittenValue>& values) try {
  if (values.size() != 2) return false;
  const Json names = parse_json(values[0].text, "");
  const Json arguments = parse_json(values[1].text, "");
  return has_type(names, {Function::Scalar::String, 1}) && !names.empty() && arguments.is_array() &&
         arguments.size() == names.size() && std::ranges::all_of(arguments, &Json::is_array);
} catch (const UserError&) {
  return false;
}

bool has_type(const Json& value, const Function::Type& type) {
  if (type.depth == 0) return is_scalar(value, type.scalar);
  return value.is_array() && std::ranges::all_of(value, [&](const Json& item) {
           return has_type(item, {type.scalar, type.depth - 1});
         });
}

Json parse_arguments(const Function& function, std::string_view text, const std::string& name) {
  const std::vector<WrittenValue> values = written_values(text);
  if (!function.methods.empty()) return parse_calls(function, values, name);
  const std::vector<Function::Value>& parameters = function.values;
  const auto refuse = [&](const std::string& cause) {
    const auto example = transformed(parameters, [](const auto& one) { return one.name + " = …"; });
    throw UserError("{}: {}. Write the input as {}", name, cause, join(example, ", "));
  };
  Json arguments(parameters.size(), Json());
  for (std::size_t count = 0; count < values.size(); ++count) {
    const WrittenValue& value = values[count];
    std::size_t index = count;
    if (!value.name.empty()) {
      index =
          std::ranges::find(parameters, value.name, &Function::Value::name) - parameters.begin();
      if (index == parameters.size())
        refuse(fmt::format("there is no parameter {}", value.name.substr(0, 40)));
    }
    if (index >= parameters.size())
      refuse("it has more than " + count_of(parameters.size(), "value"));
    if (!arguments[index].is_null()) refuse(parameters[index].name + " is given twice");
    arguments[index] = parse_json(value.text, name + ": " + parameters[index].name);
  }
  if (const std::string misfit = misfit_of(function, arguments); !misfit.empty()) refuse(misfit);
  return arguments;
}

std::string show_arguments(const Function& function, const Json& arguments) {
  std::vector<std::string> parts;
  for (const Json& value : arguments) {
    parts.push_back(function.values[parts.size()].name + " = " + dump_json(value));
  }
  return join(parts, ", ") + "\n";
}

std::string input_for_driver(const Function& function, const Json& arguments) {
  std::string out;
  write_arguments(function, function.methods.empty() ? arguments : arguments[1][0], out);
  if (function.methods.empty()) return out;
  write_for_driver(arguments[0].size() - 1, out);
  for (std::size_t i = 1; i < arguments[0].size(); ++i) {
    const std::size_t index = method_index(function, arguments[0][i]);
    write_for_driver(index, out);
    write_arguments(function.methods[index], arguments[1][i], out);
  }
  return out;
}

}  // namespace judge
