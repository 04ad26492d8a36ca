#include "report/merge.h"

#include "cli/commands.h"
#include "cli/delivery.h"
#include "report/terminal.h"

namespace judge {
namespace {

struct MergeArguments {
  std::vector<std::string> files;
  ReportFlags reports;
};

int merge(const MergeArguments& arguments) {
  const Delivery delivery(arguments.reports);
  const Report report = merge_reports({arguments.files.begin(), arguments.files.end()});
  Screen screen;
  // A report does not say what its run was asked for, so a problem that it lacks is not gone.
  return delivery.deliver(report, Coverage::Problems, screen, [&](const Changes* changes) {
    RegressView(screen).finish(report, {}, changes);
  });
}

}  // namespace

Command merge_command() {
  auto arguments = std::make_shared<MergeArguments>();
  Command command{
      .name = "merge",
      .summary = "Join the JSON reports of shards, or of different problems, into one.",
      .examples = {"judge merge shard-*.json --junit all.xml",
                   "judge merge run.json --html run.html"},
      .options = {required({"REPORT", "",
                            "Every shard's report, or whole reports of different problems.",
                            &arguments->files})},
      .run = [arguments] { return merge(*arguments); },
  };
  command.add(arguments->reports.class_options());
  return command;
}

}  // namespace judge
