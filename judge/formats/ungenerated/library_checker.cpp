// A Library Checker problem holds generators. Its own script makes in/ and out/ from them, and
// hash.json names the files that it makes.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_file.h"
#include "base/text.h"
#include "formats/cases/case_files.h"
#include "formats/format.h"
#include "formats/loose/loose.h"

namespace judge {
namespace {

bool has_all_cases(const Path& folder) {
  const Path record = folder / "hash.json";
  if (list_folder(folder / "in").empty() || list_folder(folder / "out").empty()) return false;
  if (!is_file(record)) return true;
  const Json hashes = read_json(record);
  return std::ranges::all_of(JsonObject(hashes, record).keys(), [&](const std::string& name) {
    return is_file(folder / (name.ends_with(".in") ? "in" : "out") / name);
  });
}

Problem load_library_checker(const Path& folder, const Path& source) {
  if (!has_all_cases(folder)) {
    throw UserError(
        "{}: is a Library Checker problem, and its cases are not all generated. Run `./generate.py "
        "-p {}` in its repository, which makes in/ and out/.",
        folder.native(), shell_quote(folder.filename().native()));
  }
  std::vector<std::string> files = list_files(folder, "in");
  std::ranges::move(list_files(folder, "out"), std::back_inserter(files));
  return with_loose_cases(
      {.format = &kLibraryCheckerFormat,
       .name = folder.filename(),
       .folder = folder,
       .notes = {"Library Checker's info.toml is not read. Give its time limit with -t."}},
      std::move(files), source);
}

}  // namespace

const Format kLibraryCheckerFormat{.marker = "info.toml",
                                   .recognises =
                                       [](const Path& at) {
                                         return is_file(at / "info.toml") &&
                                                (is_folder(at / "gen") || is_folder(at / "sol"));
                                       },
                                   .load = load_library_checker,
                                   .solutions_folder = "sol"};

}  // namespace judge
