#include "cli/parser.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/places.h"
#include "base/text.h"

namespace judge {
namespace {

constexpr std::size_t kHelpColumns = 80;
constexpr std::size_t kNameColumns = 26;

std::string help_row(const std::string& name, const std::string& text, std::size_t indent) {
  std::string rows;
  std::string row = "  " + name;
  for (const std::string& word : split_words(text)) {
    const bool at_start = row.size() == name.size() + 2 && rows.empty();
    if (at_start ? row.size() >= indent : row.size() + 1 + word.size() > kHelpColumns) {
      rows += row + "\n";
      row.clear();
    }
    row.resize(std::max(row.size() + 1, indent + 1), ' ');
    row += word;
  }
  return rows + row + "\n";
}

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "A local judge for competitive programming.\n\nUsage: judge [-C DIR] COMMAND …\n\n";
  for (const Command& command : commands) text += help_row(command.name, command.summary, 13);
  return text + "\n" + help_row("-C DIR", "Run as if started in DIR.", 13) +
         help_row("--version", "Show the version.", 13) +
         "\nStart with `judge submit FILE`. `judge COMMAND --help` tells more.\n";
}

std::string help_of(const Command& command) {
  std::string usage = "Usage: judge " + command.name;
  std::string rows;
  for (const Option& option : command.options) {
    std::string name = replace_all(option.names, ",", ", ");
    std::string help = option.help;
    if (option.takes_many() && option.is_positional()) name += "...";
    if (option.is_positional()) usage += option.required ? " " + name : " [" + name + "]";
    if (!option.value.empty()) name += " " + option.value;
    if (!option.is_positional() && option.required)
      usage += " " + option.names.substr(0, option.names.find(',')) + " " + option.value;
    if (!option.choices.empty()) help += " One of: " + join(option.choices, ", ") + ".";
    rows += help_row(name, help, kNameColumns);
  }
  std::string text = fmt::format("{}\n\n{}{}\n\n{}", command.summary, usage,
                                 rows.empty() ? "" : " [OPTIONS]", rows);
  text += rows.empty() ? "Examples:\n" : "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

CLI::Option* bind(CLI::App& app, const std::string& names, bool* target) {
  return app.add_flag(names, *target);
}

CLI::Option* bind(CLI::App& app, const std::string& names, std::string* target) {
  return app.add_option(names, *target);
}

/// Through a callback, since CLI11 would split a word such as "[a,b]" that is bound to a vector.
CLI::Option* bind(CLI::App& app, const std::string& names, std::vector<std::string>* target) {
  CLI::Option* option = app.add_option(names, [target](const CLI::results_t& words) {
    *target = words;
    return true;
  });
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

template <typename Number>
CLI::Option* bind(CLI::App& app, const std::string& names, std::optional<Number>* target) {
  return app.add_option_function<std::string>(names, [names, target](const std::string& typed) {
    Number number{};
    const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
    if (error != std::errc() || end != typed.data() + typed.size() || !parse_number(typed)) {
      throw UserError("{} takes {}, not \"{}\".", names.substr(0, names.find(',')),
                      std::is_integral_v<Number> ? "a whole number" : "a number such as 2 or 0.5",
                      typed);
    }
    *target = number;
  });
}

void define(CLI::App& app, const Command& command) {
  for (const Option& option : command.options) {
    CLI::Option* bound =
        std::visit([&](auto* target) { return bind(app, option.names, target); }, option.target);
    bound->required(option.required);
    if (!option.choices.empty()) bound->transform(CLI::IsMember(option.choices, CLI::ignore_case));
  }
}

/// Names the nearest option, where the word was meant as one.
[[noreturn]] void refuse_word(const Command& command, const std::string& word) {
  std::vector<std::string> known;
  for (const Option& option : command.options) {
    if (!option.is_positional()) known.push_back(option.names.substr(option.names.rfind(',') + 1));
  }
  const bool is_option = word.starts_with('-');
  throw UserError("`judge {}` does not take \"{}\".{} See `judge {} --help`.", command.name, word,
                  is_option ? suggestion(word.substr(0, word.find('=')), known) : "", command.name);
}

/// CLI11 gives a list of positional arguments only its first word; see bind().
void take_remaining(const Command& command, const std::vector<std::string>& words) {
  const auto list = std::ranges::find_if(command.options, [](const Option& option) {
    return option.is_positional() && option.takes_many();
  });
  bool after_options = false;
  for (const std::string& word : words) {
    if (word == "--" && !std::exchange(after_options, true)) continue;
    if (list == command.options.end() || (word.starts_with('-') && !after_options)) {
      refuse_word(command, word);
    }
    std::get<std::vector<std::string>*>(list->target)->push_back(word);
  }
}

int dispatch(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  define(app, command);
  std::ranges::reverse(words);
  try {
    app.allow_extras()->parse(words);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", help_of(command));
    return kExitOk;
  } catch (const CLI::ParseError& error) {
    take_remaining(command, app.remaining());
    throw UserError("{}. See `judge {} --help`.", error.what(), command.name);
  }
  take_remaining(command, app.remaining());
  return command.run();
}

}  // namespace

int parse_and_run(const std::vector<Command>& commands, int argc, char** argv) {
  // Only the command that is named is given to CLI11, which keeps start-up short.
  std::vector<std::string> words(argv + 1, argv + argc);
  while (!words.empty() && words[0].starts_with("-C")) {
    const bool apart = words[0] == "-C";
    if (apart && words.size() == 1)
      throw UserError("-C needs a folder, as in `judge -C DIR list`.");
    const std::string folder = apart ? words[1] : words[0].substr(2);
    if (chdir(folder.c_str()) != 0) {
      throw UserError("-C {}: {}. Name a folder that exists.", folder, std::strerror(errno));
    }
    words.erase(words.begin(), words.begin() + (apart ? 2 : 1));
  }
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    fmt::print(words.empty() ? stderr : stdout, "{}", overview(commands));
    return words.empty() ? kExitWrongCall : kExitOk;
  }
  if (words[0] == "--version") {
    fmt::print("judge {}\n", version());
    return kExitOk;
  }
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == words[0]) return dispatch(command, {words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  throw UserError("there is no command \"{}\".{} `judge --help` lists them.", words[0],
                  suggestion(words[0], names));
}

}  // namespace judge
