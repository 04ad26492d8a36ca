#pragma once
// A command as data. The parser, --help, the manual page and completion all come from these.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/text.h"

namespace judge {

enum ExitCode : int {
  kExitOk = 0,
  kExitRejected = 1,
  kExitWrongCall = 2,
  kExitJudgeError = 3,
  kExitInterrupted = 130,
};

/// A flag, an option with a value, or a positional argument.
struct Option {
  using Target = std::variant<bool*, std::string*, std::vector<std::string>*,
                              std::optional<double>*, std::optional<std::int64_t>*>;

  /// "-p,--problem", or "FILE" for a positional argument.
  std::string names;
  /// What the value is called: "PROBLEM", "FILE", "N". Empty for a flag and a positional argument.
  std::string value;
  std::string help;
  Target target;
  std::vector<std::string> choices;  ///< In lower case; any case is accepted.
  bool required = false;

  bool is_positional() const { return !names.starts_with('-'); }
  bool takes_many() const { return std::holds_alternative<std::vector<std::string>*>(target); }
  /// {"-p", "--problem"}.
  std::vector<std::string> spellings() const { return split_words(replace_all(names, ",", " ")); }
};

inline Option required(Option option) {
  option.required = true;
  return option;
}

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< Whole command lines.
  std::vector<Option> options;        ///< Their targets are kept alive by `run`.
  std::function<int()> run;

  void add(const std::vector<Option>& more) {
    options.insert(options.end(), more.begin(), more.end());
  }
};

}  // namespace judge
