#include "commands/export.h"

#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "report/screen.h"
#include "report/terminal.h"

namespace judge {
namespace {

int run_export(const ExportArguments& arguments) {
  Screen screen;
  const Exported exported = export_as_package(arguments, progress_view(screen));
  screen.end_progress();
  for (const std::string& loss : exported.losses) screen.note(loss);
  screen.line(
      {{"Exported "},
       {exported.name, Style::Bold},
       {fmt::format(" to {}: {}", arguments.destination, count_of(exported.cases, "case"))}});
  screen.next_steps({{"Check the package", command_line("verify", arguments.destination, {}, {})}});
  return kExitOk;
}

}  // namespace

Command export_command() {
  auto arguments = std::make_shared<ExportArguments>();
  Command command{
      .name = "export",
      .summary = "Write a problem as an ICPC package.",
      .examples = {"judge export downhill downhill.zip", "judge export robot ../contest/robot"},
      .options = {required({"PROBLEM", "", "A problem's name, alias, folder or archive.",
                            &arguments->problem}),
                  required({"DEST", "", "A new folder, or an archive that ends in .zip.",
                            &arguments->destination})},
      .run = [arguments] { return run_export(*arguments); },
  };
  command.add(options_of(arguments->engine));
  return command;
}

}  // namespace judge
