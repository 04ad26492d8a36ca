// An ICPC package as BAPCtools keeps it: generators.yaml describes the cases, and data/ is made
// from that. Once it has been, the folder is an ordinary package.

#include <algorithm>

#include "base/error.h"
#include "formats/cases/case_files.h"
#include "formats/format.h"

namespace judge {
namespace {

bool lacks_generated_cases(const Path& folder) {
  if (!is_file(folder / "problem.yaml")) return false;
  if (!is_file(folder / "generators/generators.yaml") && !is_file(folder / "generators.yaml"))
    return false;
  return std::ranges::none_of(list_files(folder, "data/secret"),
                              [](const std::string& file) { return file.ends_with(".in"); });
}

Problem refuse_ungenerated(const Path& folder, const Path& /*source*/) {
  throw UserError(
      "{}: its secret cases are only described in generators.yaml, which the judge does not run. "
      "Run BAPCtools' `bt generate` there, which makes data/.",
      folder.native());
}

}  // namespace

const Format kUngeneratedPackageFormat{.marker = "problem.yaml",
                                       .recognises = lacks_generated_cases,
                                       .load = refuse_ungenerated,
                                       .is_kept_on_import = true,
                                       .solutions_folder = "submissions"};

}  // namespace judge
