#include "commands/doctor.h"

#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/screen.h"

namespace judge {
namespace {

void show(Screen& screen, const std::string& heading, const std::vector<Checkup>& checkups) {
  screen.gap();
  screen.line(heading, Style::Bold);
  for (const Checkup& checkup : checkups) {
    screen.row({{checkup.present ? "  ok       " : "  missing  ",
                 checkup.present ? Style::Good : Style::Warning},
                {fmt::format("{:<11} ", checkup.name)},
                {checkup.detail, Style::Dim}});
    if (!checkup.present) screen.line("           " + checkup.remedy);
  }
}

Json to_json(const std::vector<Checkup>& checkups) {
  Json list = Json::array();
  for (const Checkup& checkup : checkups) {
    list.push_back({{"name", checkup.name},
                    {"present", checkup.present},
                    {"detail", checkup.detail},
                    {"remedy", checkup.present ? "" : checkup.remedy}});
  }
  return list;
}

int doctor(bool as_json) {
  Screen screen;
  Context context({}, ignore_events);
  const Layers& layers = context.engine.layers();
  const std::vector<Checkup> isolation = describe(layers);
  const std::vector<Checkup> toolchains = examine_toolchains(context);
  const std::vector<Checkup> folders{{"cache", !context.engine.cache().is_temporary(),
                                      cache_folder(),
                                      "Set JUDGE_CACHE_DIR to a folder that you can write to."}};
  if (as_json) {
    const Json report{{"format", 1},
                      {"version", version()},
                      {"isolation", level_of(layers)},
                      {"layers", to_json(isolation)},
                      {"toolchains", to_json(toolchains)},
                      {"folders", to_json(folders)}};
    fmt::print("{}\n", dump_json(report, 2));
    return kExitOk;
  }
  screen.line(fmt::format("judge {} · {}", version(), count_of(context.engine.jobs(), "core")));
  show(screen, "Isolation: " + level_of(layers), isolation);
  show(screen, "Toolchains", toolchains);
  show(screen, "Folders", folders);
  return kExitOk;
}

}  // namespace

Command doctor_command() {
  auto json = std::make_shared<bool>(false);
  return {
      .name = "doctor",
      .summary = "Show the toolchains and the isolation on this machine.",
      .examples = {"judge doctor"},
      .options = {{"--json", "", "Print the findings as JSON.", json.get()}},
      .run = [json] { return doctor(*json); },
  };
}

}  // namespace judge
