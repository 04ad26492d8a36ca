#include <fmt/format.h>

#include <map>

#include "base/places.h"
#include "base/text.h"
#include "cli/commands.h"
#include "model/source_edits.h"
#include "model/verdict.h"

namespace judge {
namespace {

constexpr const char* kPage =
#include "manual.1.inc"
    ;

/// An option that this many commands have is described once.
constexpr int kFewestSharers = 3;

/// Text that roff shows as it is, so that an example can be pasted.
std::string roff(std::string_view text) {
  // The backslash goes first, since the others bring new ones in.
  const std::string plain = replace_all(text, "\\", "\\e");
  return (text.starts_with('.') ? "\\&" : "") +
         with_replacements(plain, {{"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}});
}

std::string bold(std::string_view text) { return "\\fB" + roff(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + roff(text) + "\\fR"; }

/// "-p PROBLEM" for the names "-p", or "FILE..." for a positional argument.
std::string usage_of(const Option& option, std::string_view names) {
  if (option.is_positional()) return italic(names) + (option.takes_many() ? "..." : "");
  return bold(names) + (option.value.empty() ? "" : " " + italic(option.value));
}

std::string entry_of(const Option& option) {
  const std::string choices =
      option.choices.empty() ? "" : " One of: " + join(option.choices, ", ") + ".";
  return fmt::format(".TP\n{}\n{}\n", usage_of(option, join(option.spellings(), ", ")),
                     roff(option.help + choices));
}

std::string synopsis_of(const Command& command) {
  std::string synopsis = bold("judge " + command.name);
  bool has_more = false;
  for (const Option& option : command.options) {
    const std::string usage = usage_of(option, option.spellings().front());
    if (option.required) {
      synopsis += " " + usage;
    } else if (option.is_positional()) {
      synopsis += " [" + usage + "]";
    } else {
      has_more = true;
    }
  }
  return has_more ? synopsis + " [" + italic("OPTIONS") + "]" : synopsis;
}

std::string manual_page(const std::vector<Command>& commands) {
  std::map<std::string, int> sharers;
  for (const Command& command : commands) {
    for (const Option& option : command.options) {
      if (!option.is_positional()) ++sharers[entry_of(option)];
    }
  }

  std::string sections;
  std::string shared;
  for (const Command& command : commands) {
    sections += fmt::format(".SS {}\n{}\n.PP\n{}\n", command.name, synopsis_of(command),
                            roff(command.summary));
    std::vector<std::string> shared_names;
    for (const Option& option : command.options) {
      const std::string entry = entry_of(option);
      if (sharers[entry] < kFewestSharers) {
        sections += entry;
        continue;
      }
      shared_names.push_back(bold(option.spellings().front()));
      if (!contains(shared, entry)) shared += entry;
    }
    if (!shared_names.empty())
      sections += ".PP\nShared options: " + join(shared_names, ", ") + ".\n";
    sections += ".PP\nFor example:\n.RS\n.nf\n";
    for (const std::string& example : command.examples) sections += roff(example) + "\n";
    sections += ".fi\n.RE\n";
  }

  std::string verdicts;
  for (int i = 0; i <= static_cast<int>(Verdict::SKIP); ++i) {
    const auto verdict = static_cast<Verdict>(i);
    verdicts += fmt::format(".TP\n.B {}\n{}\n", name_of(verdict), meaning_of(verdict));
  }

  std::string page = replace_all(kPage, "%VERSION%", version());
  page = replace_all(page, "%COMMANDS%\n", sections);
  page = replace_all(page, "%SHARED%\n", shared);
  return replace_all(page, "%VERDICTS%\n", verdicts);
}

}  // namespace

Command manual_command() {
  return {
      .name = "manual",
      .summary = "Print the manual page.",
      .examples = {"judge manual | man -l -"},
      .run =
          [] {
            fmt::print("{}", manual_page(all_commands()));
            return kExitOk;
          },
  };
}

}  // namespace judge
