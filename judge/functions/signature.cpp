#include "functions/signature.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/json_file.h"
#include "base/lists.h"
#include "base/text.h"
#include "functions/function_source.h"
#include "functions/messages.h"
#include "functions/notation.h"
#include "model/function_result.h"

namespace judge {
namespace {

using Type = Function::Type;
/// What one parameter, or the result, is in each example.
using Column = std::vector<Json>;

/// The examples of one function, or of one method.
struct Uses {
  std::vector<std::string> names;  ///< Empty where the values are bare.
  std::vector<Column> arguments;
  Column results;
};

std::string declared(const Function& function, bool has_result = true) {
  const auto parameters = transformed(function.values, [](const Function::Value& value) {
    return name_of(value.type) + ' ' + value.name;
  });
  const bool is_void = function.changed && function.result.scalar != Function::Scalar::Count;
  const std::string result = !has_result ? "" : is_void ? "void " : name_of(function.result) + ' ';
  return fmt::format("{}{}({})", result, function.name, join(parameters, ", "));
}

bool all_fit(const Column& column, const Type& type) {
  return std::ranges::all_of(column, [&](const Json& value) {
    return has_type(value, type) || (value.is_null() && type.scalar == Function::Scalar::TreeValue);
  });
}

/// `type`, or the form of it that the examples show. Nothing when they show another type.
std::optional<Type> as_shown(Type type, const Column& column) {
  using enum Function::Scalar;
  if (all_fit(column, type)) return type;
  if (type.scalar == Tree && all_fit(column, {TreeValue, type.depth}))
    return Type{TreeValue, type.depth};
  const bool is_count = (type.scalar == Int || type.scalar == Long) && type.depth == 0 &&
                        std::ranges::all_of(column, &Json::is_object);
  return is_count ? std::optional(Type{Count}) : std::nullopt;
}

std::optional<Type> plainest_type_of(const Column& column) {
  using enum Function::Scalar;
  for (const Function::Scalar scalar : {Long, Double, Bool, String, Tree}) {
    for (std::size_t depth = 0; depth <= 2; ++depth) {
      if (const auto type = as_shown({scalar, depth}, column); type && type->scalar != TreeValue)
        return type;
    }
  }
  return std::nullopt;
}

/// Whether a script's hint names a class that only the site has, such as Node or NestedInteger.
bool names_unknown_class(const std::string& hint) {
  std::string words = hint;
  std::ranges::replace_if(words, [](unsigned char c) { return std::isalpha(c) == 0; }, ' ');
  return std::ranges::any_of(split_words(words), [](const std::string& word) {
    return std::isupper(static_cast<unsigned char>(word[0])) != 0 &&
           !is_one_of(word, {"List", "Optional", "Any", "Tuple", "Set", "Sequence", "Iterable",
                             "Union", "None", "Array", "Number"});
  });
}

class SignatureReader {
 public:
  explicit SignatureReader(const ParsedSource& source) : source_(source) {}

  /// Each of these two throws a UserError with the cause alone.
  std::string of_function(const Uses& uses) const {
    std::vector<const Routine*> candidates;
    for (const Routine& routine : source_.routines) {
      if (routine.name != "main" && routine.name != routine.owner()) candidates.push_back(&routine);
    }
    const auto prefer = [&](auto holds) {
      if (std::ranges::any_of(candidates, holds)) std::erase_if(candidates, std::not_fn(holds));
    };
    prefer([](const Routine* one) { return one->owner() == "Solution"; });
    prefer([](const Routine* one) { return one->owners.empty(); });
    prefer([](const Routine* one) { return one->is_public; });
    const std::vector<const Routine*> all = candidates;
    prefer([&](const Routine* one) { return !is_called(*one, all); });
    prefer([&](const Routine* one) { return can_be_called(*one, uses); });
    prefer([&](const Routine* one) { return has_names(*one, uses); });
    if (candidates.empty()) throw UserError("it defines no function to call");
    const Routine& chosen = *candidates[0];
    if (!chosen.owners.empty() && chosen.owner() != "Solution" &&
        (source_.syntax != Syntax::Java || candidates.size() > 1)) {
      throw UserError("the examples do not say how its class {} is to be called", chosen.owner());
    }
    std::string signature = declared(function_of(chosen, uses, false));
    if (chosen.name != candidates.back()->name) {
      throw UserError("both {} and {} fit the examples. Keep one of them", chosen.name,
                      candidates.back()->name);
    }
    return signature;
  }

  std::string of_class(const std::string& name, const std::map<std::string, Uses>& calls) const {
    std::string text = "class " + name + " { ";
    for (const auto& [called, uses] : calls) {
      Function wanted{.name = called};
      wanted.values.resize(uses.arguments.size());
      wanted.arguments.resize(uses.arguments.size());
      const Routine* routine = source_.find(wanted, name);
      if (routine == nullptr && called == name) routine = source_.find(wanted);
      if (routine == nullptr && called == name && uses.arguments.empty()) continue;
      if (routine == nullptr)
        throw UserError("the examples call {}, which its class {} does not define", called, name);
      text += declared(function_of(*routine, uses, true), called != name) + "; ";
    }
    return text + "}";
  }

 private:
  static bool is_called(const Routine& routine, const std::vector<const Routine*>& others) {
    return std::ranges::any_of(others, [&](const Routine* other) {
      return other != &routine && mentions(other->body, routine.name) &&
             !mentions(routine.body, other->name);
    });
  }

  static bool has_names(const Routine& routine, const Uses& uses) {
    return std::ranges::is_permutation(transformed(routine.parameters, &Routine::Parameter::name),
                                       uses.names);
  }

  bool can_be_called(const Routine& routine, const Uses& uses) const try {
    function_of(routine, uses, false);
    return true;
  } catch (const UserError&) {
    return false;
  }

  bool uses_member(std::string_view object, std::initializer_list<std::string_view> names) const {
    const SourceTokens tokens = source_.tokens;
    for (std::size_t i = 2; i < tokens.size(); ++i) {
      if (is_member(tokens, i) && is_one_of(tokens[i].text, names) &&
          (object.empty() ? !is_one_of(tokens[i - 2].text, {"self", "this"})
                          : tokens[i - 2] == object))
        return true;
    }
    return false;
  }

  /// For a parameter without a type, whose values are integers or a list of them.
  Type with_nodes(const std::string& name, Type type) const {
    using enum Function::Scalar;
    const bool is_node = uses_member(name, {"val", "next", "left", "right"});
    if (type.depth == 0) return is_node ? Type{TreeValue} : type;
    if (!is_node && !name.starts_with("root") && !name.starts_with("head")) return type;
    return {name.starts_with("root") || uses_member("", {"left", "right"}) ? Tree : List};
  }

  /// A script's hints are not checked when it runs, so the examples go before them.
  Type type_of(const std::string& what, const std::string& written, const Column& column) const {
    std::optional<Type> own = type_named(written, source_.syntax == Syntax::Python);
    if (!own && (source_.is_typed() || names_unknown_class(written)))
      throw UserError("{} has the type {}, which the judge cannot supply", what, written);
    // A result that is too large for the source's type is the source's fault.
    if (own && own->scalar == Function::Scalar::Int) own->scalar = Function::Scalar::Long;
    std::optional<Type> type = own ? as_shown(*own, column) : std::nullopt;
    if (!type && !source_.is_typed()) type = plainest_type_of(column);
    if (type) return *type;
    throw UserError("{} {}, and an example has {} there", what,
                    own ? "has the type " + written : "needs one type",
                    dump_json(column[0]).substr(0, 40));
  }

  Type result_of(const Routine& routine, const Function& function, const Column& results,
                 bool is_method) const {
    using enum Function::Scalar;
    const auto own = type_named(routine.result, source_.syntax == Syntax::Python);
    const bool gives_nothing =
        routine.result.empty() ? !mentions(routine.body, "return") : own && own->scalar == Void;
    if (is_method && all_fit(results, {Void}) && (gives_nothing || !source_.is_typed()))
      return {Void};
    if (!is_method && gives_nothing && (source_.is_typed() || own || !results.empty())) {
      const auto changed = std::ranges::find_if(function.values, [](const auto& value) {
        return value.type.depth > 0 || value.type.has_nodes();
      });
      if (changed != function.values.end() && all_fit(results, changed->type)) return {Void};
    }
    Type type = type_of("the result of " + routine.name, routine.result, results);
    if (routine.result.empty() && type.scalar == Long && type.depth == 1) {
      const auto has = [&](Function::Scalar nodes) {
        return mentions(source_.tokens, name_of(nodes)) ||
               std::ranges::any_of(function.values,
                                   [&](auto& one) { return one.type.scalar == nodes; });
      };
      if (has(List) || has(Tree))
        type = {has(List) && !mentions(source_.tokens, "TreeNode") ? List : Tree};
    }
    return type;
  }

  Function function_of(const Routine& routine, const Uses& uses, bool is_method) const {
    const std::size_t count = uses.arguments.size();
    if (!routine.takes(count)) {
      throw UserError("{} takes {}, and the examples give {}{}", routine.name,
                      count_of(routine.parameters.size(), "value"), count,
                      uses.names.empty() ? "" : " (" + join(uses.names, ", ") + ")");
    }
    Function function{.name = routine.name};
    for (std::size_t i = 0; i < count; ++i) {
      const Routine::Parameter own =
          i < routine.parameters.size() ? routine.parameters[i] : Routine::Parameter{};
      // The source may call its parameters what it likes.
      const std::size_t place = has_names(routine, uses)
                                    ? std::ranges::find(uses.names, own.name) - uses.names.begin()
                                    : i;
      Function::Value value{!uses.names.empty()                   ? uses.names[place]
                            : own.name.empty() || own.name == "_" ? fmt::format("value{}", i + 1)
                                                                  : own.name};
      value.type = type_of("the parameter " + value.name, own.type, uses.arguments[place]);
      if (own.type.empty() && value.type.scalar == Function::Scalar::Long && value.type.depth < 2)
        value.type = with_nodes(own.name, value.type);
      function.values.push_back(std::move(value));
    }
    const bool constructs =
        is_method && (routine.owners.empty() || routine.name == routine.owner());
    if (!constructs) function.result = result_of(routine, function, uses.results, is_method);
    return function;
  }

  const ParsedSource& source_;
};

Uses uses_of_function(const std::vector<FunctionExample>& examples) {
  Uses uses;
  for (const FunctionExample& example : examples) {
    const std::vector<WrittenValue> values = written_values(example.input);
    if (&example == examples.data()) uses.arguments.resize(values.size());
    // An example that differs from the first is named when it is run.
    if (values.size() != uses.arguments.size()) continue;
    if (uses.names.empty() && std::ranges::count(values, "", &WrittenValue::name) == 0)
      uses.names =
          transformed(values, [](const WrittenValue& one) { return std::string(one.name); });
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t named = std::ranges::find(uses.names, values[i].name) - uses.names.begin();
      uses.arguments[named < uses.names.size() ? named : i].push_back(parse_json(
          values[i].text, fmt::format("the example's value {}", values[i].text.substr(0, 40))));
    }
  }
  for (const FunctionExample& example : examples) {
    if (example.answer.empty()) continue;
    if (!is_result(example.answer)) {
      throw UserError("the example's output \"{}\" is not a value",
                      printable_line(trim(example.answer).substr(0, 40)));
    }
    uses.results.push_back(parse_result(example.answer, ""));
  }
  return uses;
}

std::map<std::string, Uses> uses_of_class(const std::vector<FunctionExample>& examples) {
  std::map<std::string, Uses> calls;
  for (const FunctionExample& example : examples) {
    const std::vector<WrittenValue> values = written_values(example.input);
    if (!are_calls(values)) continue;
    const Json names = parse_json(values[0].text, "");
    const Json arguments = parse_json(values[1].text, "");
    const Json results =
        example.answer.empty() ? Json() : parse_result(example.answer, "an output");
    for (std::size_t i = 0; i < names.size(); ++i) {
      Uses& uses = calls[names[i]];
      const std::size_t count = arguments[i] == Json::array({nullptr}) ? 0 : arguments[i].size();
      uses.arguments.resize(std::max(count, uses.arguments.size()));
      for (std::size_t k = 0; k < count; ++k) uses.arguments[k].push_back(arguments[i][k]);
      if (results.is_array() && i < results.size()) uses.results.push_back(results[i]);
    }
  }
  return calls;
}

}  // namespace

bool looks_like_arguments(std::string_view input) {
  const std::vector<WrittenValue> values = written_values(input.substr(0, 200));
  if (values.empty()) return false;
  const std::string_view name = values[0].name;
  return name.empty() ? values[0].text.starts_with('[') || values[0].text.starts_with('"')
                      : std::isalpha(static_cast<unsigned char>(name[0])) != 0;
}

std::optional<std::string> signature_in(const std::string& path, std::string_view source,
                                        Syntax syntax,
                                        const std::vector<FunctionExample>& examples) {
  const std::vector<WrittenValue> first = written_values(examples[0].input);
  const bool is_marked =
      looks_like_arguments(examples[0].input) && (!first[0].name.empty() || are_calls(first));
  const bool is_notation =
      is_marked || (looks_like_arguments(examples[0].input) && is_result(first[0].text));
  if (!has_driver(syntax)) {
    if ((is_notation || contains(source, "Solution")) && lacks_its_own_start(source, syntax))
      refuse_language(path);
    return std::nullopt;
  }
  const ParsedSource parsed(source, syntax);
  const OwnWork work = own_work_of(parsed);
  const auto has_class = [&](const std::string& name) {
    return std::ranges::count(parsed.routines, name, &Routine::owner) > 0;
  };
  if (work == OwnWork::ReadsInput || parsed.routines.empty()) return std::nullopt;
  // One that does work of its own may read its input in a way that is not known here.
  const bool is_surely_function =
      work == OwnWork::Nothing ? is_notation || has_class("Solution") : is_marked;
  if (!is_surely_function && !has_class("Solution")) return std::nullopt;
  try {
    const SignatureReader reader(parsed);
    const std::string name =
        are_calls(first) ? parse_json(first[0].text, "")[0].get<std::string>() : "";
    if (!name.empty() && has_class(name)) return reader.of_class(name, uses_of_class(examples));
    if (!name.empty() && first[0].name.empty() && !has_class("Solution"))
      throw UserError("the examples use the class {}, which it does not define", name);
    return reader.of_function(uses_of_function(examples));
  } catch (const UserError& cause) {
    if (!is_surely_function) return std::nullopt;
    std::string_view text = cause.what();
    if (text.ends_with('.')) text.remove_suffix(1);
    throw UserError(
        "{}: cannot be judged as a function: {}. Correct it or the examples, or write a "
        "program that reads the input.",
        from_here(absolute_path(path)), text);
  }
}

std::string signature_for(const FunctionDeclaration& declaration,
                          const FunctionExample& example) try {
  Function function = parse_function(declaration, "");
  const Uses uses = uses_of_function({example});
  if (!function.methods.empty() || uses.arguments.size() != function.values.size())
    return declaration.signature;
  for (std::size_t i = 0; i < function.values.size(); ++i) {
    Function::Value& value = function.values[i];
    const std::size_t named = std::ranges::find(uses.names, value.name) - uses.names.begin();
    value.type = as_shown(value.type, uses.arguments[named < uses.names.size() ? named : i])
                     .value_or(value.type);
  }
  function.result = as_shown(function.result, uses.results).value_or(function.result);
  return declared(function);
} catch (const UserError&) {
  // The case is named when it is run.
  return declaration.signature;
}

}  // namespace judge
