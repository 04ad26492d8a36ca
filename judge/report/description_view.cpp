#include "report/description_view.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/text.h"
#include "report/blocks.h"

namespace judge {

std::string to_json(const DescriptionSource& draft, const OutputRules& output,
                    const std::string& saved_as) {
  nlohmann::ordered_json report{{"format", 1},
                                {"ok", true},
                                {"description", draft.text},
                                {"guessed", draft.guessed},
                                {"unread", draft.unread}};
  report["output"] = {{"ignore_case", output.ignore_case},
                      {"tolerance", nullptr},
                      {"several_answers", output.several_answers},
                      {"interactive", output.interactive}};
  if (output.tolerance) report["output"]["tolerance"] = *output.tolerance;
  if (!saved_as.empty()) report["saved"] = printable(saved_as);
  return dump_json(report, 2) + "\n";
}

void show_reading(Screen& screen, const DescriptionSource* draft, const OutputRules& output) {
  constexpr std::size_t kMostLines = 60;
  std::vector<std::string> facts;
  if (output.interactive) facts.emplace_back("interactive");
  if (output.several_answers) facts.emplace_back("several answers are right");
  if (output.ignore_case) facts.emplace_back("any letter case");
  if (output.tolerance)
    facts.push_back(fmt::format("an error of {} is allowed", *output.tolerance));
  std::vector<Block> blocks;
  if (draft != nullptr)
    blocks.push_back({"input", {replace_all(draft->text, "\n\n", "\n")}, Keep::Ends});
  blocks.push_back({"output", {facts.empty() ? "one right answer" : join(facts, "\n")}});
  screen.gap();
  show_blocks(screen, blocks, kMostLines);
  screen.gap();
}

std::vector<std::string> what_to_check(const DescriptionSource& source) {
  std::vector<std::string> points;
  if (source.origin == DescriptionOrigin::Cases) {
    points.emplace_back("that the statement allows this: all bounds are guessed from the cases.");
  } else if (!source.guessed.empty()) {
    points.push_back(
        fmt::format("the bounds of {}, which are guessed.", join(source.guessed, ", ")));
  }
  for (const std::string& condition : source.unread)
    points.push_back("this condition, which was not read: " + condition);
  return points;
}

}  // namespace judge
