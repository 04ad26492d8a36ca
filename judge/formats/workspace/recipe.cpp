#include "formats/workspace/recipe.h"

#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/text.h"
#include "formats/workspace/settings.h"

namespace judge {
namespace {

constexpr int kGeneratorFormat = 1;
constexpr int kPackedFormat = 2;

std::string read_checksum(const JsonObject& keys) {
  std::string checksum = lowercase(trim(keys.text("checksum").value_or("")));
  if (checksum.size() != 32 ||
      checksum.find_first_not_of("0123456789abcdef") != std::string::npos) {
    keys.refuse("checksum", "the 32 digits that `xxhsum -H2` prints for the input");
  }
  return checksum;
}

}  // namespace

InputForm read_recipe(const Path& file, const Path& problem_folder) {
  const Json json = read_json(file);
  const JsonObject keys(json, file);
  keys.check_format(kPackedFormat);
  if (keys.number("format") == kPackedFormat) {
    keys.allow_only({"$schema", "format", "packed", "checksum"});
    std::vector<std::string> lines = keys.texts("packed").value_or(std::vector<std::string>{});
    if (lines.empty()) keys.refuse("packed", "the lines that the judge wrote there");
    return PackedInput{std::move(lines), read_checksum(keys)};
  }
  keys.allow_only({"$schema", "format", "generator", "arguments", "checksum"});
  return std::make_shared<const Recipe>(
      Recipe{.generator = program_named_by(keys, "generator", problem_folder),
             .arguments = keys.texts("arguments").value_or(std::vector<std::string>{}),
             .checksum = read_checksum(keys)});
}

std::string recipe_text(const Case& made, const Path& problem_folder) {
  const Recipe* recipe = made.recipe();
  const Json json =
      recipe == nullptr
          ? Json{{"format", kPackedFormat},
                 {"checksum", made.checksum()},
                 {"packed", std::get<PackedInput>(made.form).lines}}
          : Json{{"format", kGeneratorFormat},
                 {"generator",
                  Path(recipe->generator.path).lexically_relative(problem_folder).string()},
                 {"arguments", recipe->arguments},
                 {"checksum", recipe->checksum}};
  return dump_json(json, 2) + "\n";
}

}  // namespace judge
