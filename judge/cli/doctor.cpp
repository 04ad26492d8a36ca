#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/context.h"
#include "toolchain/installation.h"

namespace judge {
namespace {

struct Checkup {
  std::string name;
  bool present = false;
  std::string detail;
  std::string remedy;
};

/// The first line that the toolchain prints about itself from inside the sandbox, which shows
/// that it runs there. Empty when it does not say.
std::string version_of(Worker& worker, const Installation& installation, const Language& language) {
  const std::string& program =
      installation.compiler.empty() ? installation.runner : installation.compiler;
  for (const char* asking : {"--version", "version"}) {
    Request request{.command = {program, asking}, .view = {.readable = installation.readable}};
    for (const auto& [name, value] : language.environment) {
      if (!contains(value, "{")) request.environment.push_back(name + "=" + value);
    }
    const Fd printed = memory_file();
    if (!run_to_end(worker.sandbox(Role::Solution), request, kMiB, printed.get()).succeeded())
      continue;
    const std::string text = read_head(printed.get(), 200);
    return text.substr(0, std::min(text.find('\n'), text.find(" (", 12)));
  }
  return {};
}

std::vector<Checkup> examine_toolchains(Context& context) {
  const std::vector<Language>& languages = context.configuration.languages();
  std::vector<Checkup> checkups(languages.size());
  context.engine.for_each(languages.size(), [&](Worker& worker, std::size_t i) {
    checkups[i].name = languages[i].name;
    try {
      const Installation& installation = context.engine.builder().installation_of(languages[i]);
      const std::string& program =
          installation.compiler.empty() ? installation.runner : installation.compiler;
      checkups[i].present = true;
      if (program.empty()) return;
      const std::string version = version_of(worker, installation, languages[i]);
      checkups[i].detail = version.empty() ? program : version + " · " + program;
    } catch (const std::runtime_error& error) {
      checkups[i] = {languages[i].name, false, "", error.what()};
    }
  });
  return checkups;
}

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
  Context context({});
  const Layers& layers = context.engine.layers();
  std::vector<Checkup> isolation;
  for (const LayerStatus& layer : describe(layers)) {
    isolation.push_back({layer.name, layer.in_force, layer.purpose, layer.remedy});
  }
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
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
    return kExitOk;
  }
  context.screen.line(
      fmt::format("judge {} · {}", version(), count_of(context.engine.jobs(), "core")));
  show(context.screen, "Isolation: " + level_of(layers), isolation);
  show(context.screen, "Toolchains", toolchains);
  show(context.screen, "Folders", folders);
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
