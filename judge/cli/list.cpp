#include "commands/list.h"

#include <nlohmann/json.hpp>
#include <set>

#include "base/json_file.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "formats/workspace/create.h"
#include "report/screen.h"

namespace judge {
namespace {

struct ListArguments {
  bool json = false;
  bool names = false;
};

void print_names(const std::optional<Workspace>& workspace) {
  std::set<std::string> names;
  for (const auto& each : {workspace, std::optional(Workspace(shipped_workspace()))}) {
    if (each) std::ranges::move(each->names_and_aliases(), std::inserter(names, names.end()));
  }
  std::string text;
  for (const std::string& name : names) text += printable_line(name) + "\n";
  write_all(STDOUT_FILENO, text);
}

void print_json(const Listing& listing) {
  Json json = {{"format", 1},
               {"ok", listing.errors.empty()},
               {"problems", Json::array()},
               {"errors", Json::array()}};
  for (const ListedProblem& entry : listing.entries) {
    json["problems"].push_back(
        {{"name", entry.name},
         {"title", entry.title},
         {"aliases", entry.aliases},
         {"source", entry.source},
         {"folder", entry.folder},
         {"shipped", entry.shipped},
         {"time_limit", entry.time_limit ? json_number(*entry.time_limit) : Json()},
         {"memory_limit", json_number(entry.memory_limit)},
         {"cases", entry.cases},
         {"solutions", entry.solutions}});
  }
  for (const ProblemError& error : listing.errors) {
    json["errors"].push_back({{"problem", error.problem}, {"message", error.message}});
  }
  write_all(STDOUT_FILENO, dump_json(json, 2) + "\n");
}

void print_table(Screen& screen, const Listing& listing, bool shipped) {
  std::vector<Line> rows{{{shipped ? "shipped problem" : "problem"},
                          {"alias"},
                          {"title"},
                          {"time"},
                          {"memory"},
                          {"cases"},
                          {"solutions"}}};
  for (const ListedProblem& entry : listing.entries) {
    if (entry.shipped != shipped) continue;
    rows.push_back({{entry.name},
                    {join(entry.aliases, " ")},
                    {entry.title},
                    {entry.time_limit ? fmt::format("{:g} s", *entry.time_limit) : "derived"},
                    {fmt::format("{:.0f} MiB", entry.memory_limit)},
                    {std::to_string(entry.cases), entry.cases == 0 ? Style::Warning : Style::Plain},
                    {std::to_string(entry.solutions)}});
  }
  if (rows.size() == 1) return;
  screen.table(std::move(rows), "lllrrrr");
  screen.gap();
}

int list(const ListArguments& arguments) {
  const std::optional<Workspace> workspace = Workspace::find(".");
  if (arguments.names) {
    print_names(workspace);
    return kExitOk;
  }
  const Listing listing = list_problems(workspace);
  Screen screen;
  if (arguments.json) {
    print_json(listing);
  } else {
    print_table(screen, listing, /*shipped=*/false);
    print_table(screen, listing, /*shipped=*/true);
    if (!workspace) {
      screen.next_steps({{"Start a workspace here", command_line("new", "NAME", {}, {})}});
    }
  }
  for (const ProblemError& error : listing.errors) screen.error(error.message);
  return listing.errors.empty() ? kExitOk : kExitWrongCall;
}

}  // namespace

Command list_command() {
  auto arguments = std::make_shared<ListArguments>();
  return {
      .name = "list",
      .summary = "Show the workspace's problems, and those that ship with the program.",
      .examples = {"judge list"},
      .options = {{"--json", "", "Print the list as JSON.", &arguments->json},
                  {"--names", "", "Print only the names and aliases, one a line.",
                   &arguments->names}},
      .run = [arguments] { return list(*arguments); },
  };
}

}  // namespace judge
