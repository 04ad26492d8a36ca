#include "model/function.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace judge {
namespace {

using Value = Function::Value;

constexpr std::size_t kLongestText = 4096;
constexpr std::array<std::string_view, 5> kScalars = {"int", "long", "double", "bool", "string"};

bool is_word_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Takes words and signs from the front of one of the declaration's two texts.
class Scanner {
 public:
  Scanner(std::string_view text, std::string place) : rest_(trim(text)), place_(std::move(place)) {
    if (text.size() > kLongestText) refuse(fmt::format("keep it within {} bytes", kLongestText));
  }

  bool at_end() const { return rest_.empty(); }
  bool at_number() const { return !at_end() && is_digit(rest_[0]); }

  bool accept(std::string_view word_or_sign) {
    if (next() != word_or_sign) return false;
    take();
    return true;
  }

  void expect(std::string_view sign) {
    if (!accept(sign)) refuse_next(fmt::format("\"{}\"", sign));
  }

  std::string name(std::string_view role) {
    if (at_end() || at_number() || !is_word_letter(rest_[0])) refuse_next(role);
    return take();
  }

  long number() {
    const std::string_view digits = next();
    if (!at_number() || digits.size() > 9 || !std::ranges::all_of(digits, is_digit)) {
      refuse_next("a number of at most 9 digits");
    }
    return std::stol(take());
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw UserError("{}: {}.", place_, cause);
  }

  [[noreturn]] void refuse_next(std::string_view wanted) const {
    const std::string found = '"' + printable_line(rest_.substr(0, 30)) + '"';
    refuse(fmt::format("expected {} at {}", wanted, at_end() ? "the end" : found));
  }

 private:
  std::string_view next() const {
    const auto word = std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin();
    return rest_.substr(0, std::max<std::size_t>(word, 1));
  }

  std::string take() {
    std::string taken(next());
    rest_ = trim(rest_.substr(taken.size()));
    return taken;
  }

  std::string_view rest_;
  std::string place_;
};

std::optional<std::size_t> index_of(const std::vector<Value>& values, const std::string& name) {
  const auto found = std::ranges::find(values, name, &Value::name);
  if (found == values.end()) return std::nullopt;
  return found - values.begin();
}

Function::Scalar parse_scalar(Scanner& text) {
  // Java's spellings, so that a signature can be pasted from the site.
  if (text.accept("boolean")) return Function::Scalar::Bool;
  if (text.accept("String")) return Function::Scalar::String;
  for (std::size_t i = 0; i < kScalars.size(); ++i) {
    if (text.accept(kScalars[i])) return static_cast<Function::Scalar>(i);
  }
  text.refuse_next("a type (int, long, double, bool or string, then [] or [][] for an array)");
}

Function::Type parse_type(Scanner& text) {
  Function::Type type{parse_scalar(text)};
  if (type.scalar == Function::Scalar::Long) text.accept("long");
  for (; text.accept("["); ++type.depth) text.expect("]");
  if (type.depth > 2) text.refuse("an array may be at most two deep");
  return type;
}

std::vector<Value> parse_parameters(Scanner& text) {
  std::vector<Value> parameters;
  text.expect("(");
  while (!text.accept(")")) {
    if (!parameters.empty() && !text.accept(",")) text.refuse_next(R"x("," or ")")x");
    const Function::Type type = parse_type(text);
    const std::string name = text.name("a parameter's name");
    if (index_of(parameters, name)) text.refuse(fmt::format("two parameters are named {}", name));
    parameters.push_back({name, type, std::vector<std::optional<Function::Length>>(type.depth)});
  }
  if (!text.at_end()) text.refuse_next("nothing more");
  return parameters;
}

Function::Length parse_length(Scanner& text, const std::vector<Value>& earlier) {
  if (text.at_number()) return {.constant = text.number()};
  const std::string name = text.name("a length");
  Function::Length length{index_of(earlier, name)};
  if (!length.value || earlier[*length.value].type.depth > 0 ||
      earlier[*length.value].type.scalar > Function::Scalar::Long) {
    text.refuse(fmt::format("the length {} must be an integer that comes earlier", name));
  }
  if (text.accept("+")) {
    length.constant = text.number();
  } else if (text.accept("-")) {
    length.constant = -text.number();
  }
  return length;
}

Value parse_value(Scanner& text, const std::vector<Value>& parameters,
                  const std::vector<Value>& earlier) {
  Value value{text.name("a name")};
  if (index_of(earlier, value.name)) text.refuse(fmt::format("{} comes twice", value.name));
  while (text.accept("[")) {
    value.lengths.emplace_back();
    if (text.accept("]")) continue;
    value.lengths.back() = parse_length(text, earlier);
    text.expect("]");
  }
  if (const auto parameter = index_of(parameters, value.name)) {
    value.type = parameters[*parameter].type;
  } else if (!value.lengths.empty()) {
    text.refuse(fmt::format("the array {} is not a parameter in the signature", value.name));
  }
  if (value.lengths.size() != value.type.depth) {
    text.refuse(fmt::format("{} needs {} in brackets, to match the signature", value.name,
                            count_of(value.type.depth, "length")));
  }
  if (text.accept(":")) {
    text.expect("line");
    if (value.type.scalar != Function::Scalar::String) {
      text.refuse(fmt::format("\":line\" is for strings, and {} is none", value.name));
    }
    value.whole_lines = true;
  }
  return value;
}

}  // namespace

std::string_view name_of(Function::Scalar scalar) {
  return kScalars[static_cast<std::size_t>(scalar)];
}

Function parse_function(const FunctionDeclaration& declaration, const std::string& place) {
  Function function;
  Scanner signature(declaration.signature, place + ": \"signature\"");
  signature.accept("public");
  function.result = parse_type(signature);
  function.name = signature.name("the function's name");
  const std::vector<Value> parameters = parse_parameters(signature);

  Scanner input(declaration.input, place + ": \"input\"");
  if (input.at_end()) function.values = parameters;
  while (!input.at_end()) {
    function.values.push_back(parse_value(input, parameters, function.values));
  }
  for (const Value& parameter : parameters) {
    const auto index = index_of(function.values, parameter.name);
    if (!index) input.refuse(fmt::format("add the parameter {}", parameter.name));
    function.arguments.push_back(*index);
  }
  return function;
}

}  // namespace judge
