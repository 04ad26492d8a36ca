#include "formats/workspace/letters.h"

#include <nlohmann/json.hpp>

#include "base/json_file.h"

namespace judge {
namespace {

Path letters_file(const Workspace& workspace) { return workspace.problem_folder(".letters.json"); }

}  // namespace

std::string Letters::of(const std::string& name) const {
  for (const auto& [letter, holder] : holders) {
    if (holder == name) return letter;
  }
  return "";
}

Letters read_letters(const Workspace& workspace) {
  const Path file = letters_file(workspace);
  if (!is_file(file)) return {};
  const Json json = read_json(file);
  const JsonObject keys(json, file);
  keys.check_format(1);
  Letters letters{keys.text("batch").value_or("")};
  if (const auto holders = keys.object("letters")) {
    for (const std::string& letter : holders->keys()) {
      letters.holders[letter] = holders->text(letter).value_or("");
    }
  }
  return letters;
}

void write_letters(const Workspace& workspace, const Letters& letters) {
  const Json json = {{"format", 1}, {"batch", letters.batch}, {"letters", letters.holders}};
  write_file(letters_file(workspace), dump_json(json, 2) + "\n", Overwrite::Yes);
}

}  // namespace judge
