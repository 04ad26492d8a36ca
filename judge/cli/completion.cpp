// Each script is a frame from cli/shells/, filled with what the commands define.
#include <fmt/format.h>

#include <memory>

#include "base/text.h"
#include "cli/commands.h"

namespace judge {
namespace {

constexpr const char* kBash =
#include "shells/judge.bash.inc"
    ;
constexpr const char* kZsh =
#include "shells/judge.zsh.inc"
    ;
constexpr const char* kFish =
#include "shells/judge.fish.inc"
    ;

/// How one shell is told to offer each kind of value. `choices` has a place for the words.
struct Offers {
  std::string_view choices, problems, paths, nothing;
};
constexpr Offers kBashOffers{"_judge_words {}", "_judge_problems", "_judge_paths -f", ":"};
constexpr Offers kZshOffers{"({})", "_judge_problems", "_files", " "};
constexpr Offers kFishOffers{" -f -a '{}'", " -F -a '(__judge_problems)'", " -F", " -f"};

/// A path may stand wherever a problem's name may.
std::string offer_for(const Option& option, const Offers& offers) {
  const std::string& value = option.is_positional() ? option.names : option.value;
  if (!option.choices.empty()) return replace_all(offers.choices, "{}", join(option.choices, " "));
  if (value == "PROBLEM" || value == "TARGET") return std::string(offers.problems);
  const bool is_path = value == "FILE" || value == "PATH" || value == "REPORT" || value == "DIR";
  return std::string(is_path ? offers.paths : offers.nothing);
}

/// Puts `lines` in place of the comment `mark`, at its indentation.
std::string with_lines(const std::string& frame, std::string_view mark,
                       const std::vector<std::string>& lines) {
  const std::size_t at = frame.find(mark);
  const std::size_t line_end = frame.rfind('\n', at);
  return replace_all(frame, mark, join(lines, frame.substr(line_end, at - line_end)));
}

/// The patterns are matched with "COMMAND PREVIOUS-WORD CURRENT-WORD".
std::string bash_script(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::vector<std::string> lines;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::string flags = "_judge_words --help";
    std::string positional;
    for (const Option& option : command.options) {
      if (option.is_positional()) {
        positional = offer_for(option, kBashOffers);
        continue;
      }
      flags += " " + option.spellings().back();
      if (option.value.empty()) continue;
      for (const std::string& spelling : option.spellings()) {
        lines.push_back(fmt::format("'{} {} '*) {} ;;", command.name, spelling,
                                    offer_for(option, kBashOffers)));
      }
    }
    if (positional.empty()) {
      lines.push_back(fmt::format("'{} '*) {} ;;", command.name, flags));
    } else {
      lines.push_back(fmt::format("'{} '*' -'*) {} ;;", command.name, flags));
      lines.push_back(fmt::format("'{} '*) {} ;;", command.name, positional));
    }
  }
  return with_lines(replace_all(kBash, "%COMMANDS%", join(names, " ")), "# OPTIONS", lines);
}

/// What `_arguments` takes for one spelling of an option.
std::string zsh_specification(const Option& option, const std::string& spelling) {
  const std::string repeat = option.takes_many() ? "*" : "";
  if (option.is_positional())
    return fmt::format("{}:{}:{}", repeat, spelling, offer_for(option, kZshOffers));
  const std::string help = replace_all(option.help, "]", "\\]");
  if (option.value.empty()) return fmt::format("{}[{}]", spelling, help);
  return fmt::format("{}{}{}[{}]:{}:{}", repeat, spelling, spelling.starts_with("--") ? "=" : "+",
                     help, option.value, offer_for(option, kZshOffers));
}

std::string zsh_script(const std::vector<Command>& commands) {
  std::vector<std::string> summaries;
  std::vector<std::string> lines;
  for (const Command& command : commands) {
    summaries.push_back(shell_quote(command.name + ":" + command.summary));
    lines.push_back(command.name + ") _arguments \\");
    for (const Option& option : command.options) {
      for (const std::string& spelling : option.spellings()) {
        lines.push_back("  " + shell_quote(zsh_specification(option, spelling)) + " \\");
      }
    }
    lines.emplace_back("  '--help[Show the options and examples.]' ;;");
  }
  return with_lines(with_lines(kZsh, "# COMMANDS", summaries), "# OPTIONS", lines);
}

std::string fish_script(const std::vector<Command>& commands) {
  std::vector<std::string> lines;
  for (const Command& command : commands) {
    lines.push_back(fmt::format("complete -c judge -n __judge_command_is -a {} -d {}", command.name,
                                shell_quote(command.summary)));
    for (const Option& option : command.options) {
      std::string line = fmt::format("complete -c judge -n '__judge_command_is {}'", command.name);
      if (!option.is_positional()) {
        for (const std::string& name : option.spellings()) {
          line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        }
        line += " -d " + shell_quote(option.help) + (option.value.empty() ? "" : " -r");
      }
      if (option.is_positional() || !option.value.empty()) line += offer_for(option, kFishOffers);
      lines.push_back(line);
    }
  }
  return with_lines(kFish, "# OPTIONS", lines);
}

}  // namespace

Command completion_command() {
  auto shell = std::make_shared<std::string>();
  return {
      .name = "completion",
      .summary = "Print a shell's completion script.",
      .examples = {"source <(judge completion bash)", "source <(judge completion zsh)",
                   "judge completion fish | source"},
      .options = {required({"SHELL", "", "The shell.", shell.get(), {"bash", "zsh", "fish"}})},
      .run =
          [shell] {
            const auto script = *shell == "bash"  ? bash_script
                                : *shell == "zsh" ? zsh_script
                                                  : fish_script;
            fmt::print("{}", script(all_commands()));
            return kExitOk;
          },
  };
}

}  // namespace judge
