#include "formats/loose/loose.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/lists.h"
#include "base/text.h"
#include "formats/cases/case_files.h"
#include "formats/format.h"
#include "formats/loose/ownership.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

constexpr auto kTestFolders =
    std::to_array<std::string_view>({"test", "tests", "testcase", "testcases", "testdata", "cases",
                                     "sample", "samples", "examples", "secret"});

bool is_test_folder(const std::string& name) {
  return std::ranges::count(kTestFolders, lowercase(name)) > 0;
}

bool is_executable_image(const std::string& path) {
  return is_file(path) && access(path.c_str(), R_OK) == 0 &&
         read_head(open_file(path).get(), 4) == "\177ELF";
}

/// Leaves what may be test data. a.out is more often a compiler's product than the answer to a.in.
void keep_data(const std::string& folder, std::vector<std::string>& files) {
  std::set<std::string, std::less<>> sources;
  for (const std::string& file : files) {
    if (is_source(file)) sources.emplace(stem_of(file));
  }
  std::erase_if(files, [&](const std::string& file) {
    if (is_source(file) || is_accessory(file) || lowercase(file) == "statement.txt") return true;
    const bool suspect =
        sources.contains(stem_of(file)) || std::ranges::none_of(file_name_of(file), is_digit);
    return suspect && is_executable_image(folder + "/" + file);
  });
}

/// Looks from the folder that holds all the cases up to the problem's.
void pick_up_programs_near_cases(Problem& problem, const Path& source) {
  if (problem.cases.empty()) return;
  Path folder = Path(problem.cases[0].input).parent_path();
  for (const Case& each : problem.cases) {
    while (!is_within(each.input, folder.native())) folder = folder.parent_path();
  }
  const Path root = problem.folder;
  const Path top = is_test_folder(root.filename()) ? root.parent_path() : root;
  const auto look_in = [&](const Path& place) {
    std::vector<FolderEntry> entries = list_folder(place);
    std::erase_if(entries, [&](const FolderEntry& entry) {
      return entry.name == source.filename().native() && place == source.parent_path();
    });
    pick_up_programs(problem, place, entries);
    if (problem.statement.empty())
      problem.statement = find_statement(place, entries, source.stem().native());
  };
  for (; folder != top; folder = folder.parent_path()) look_in(folder);
  look_in(top / "files");  // Polygon's copy there has testlib.h beside it.
  look_in(top);
}

std::vector<std::string> source_stems(const std::string& folder) {
  std::vector<std::string> stems;
  for (const FolderEntry& entry : list_folder(folder)) {
    if (!entry.is_folder && is_source(entry.name)) stems.emplace_back(stem_of(entry.name));
  }
  return stems;
}

void keep_own_cases(Problem& problem, Pairing& pairing, const Path& source, Choice choice) {
  Division division = divide_cases(pairing.pairs, source.stem(), source_stems(problem.folder));
  const bool one_problem = division.own.empty() && division.other_owners.size() == 1;
  if (division.others.empty() || (one_problem && choice == Choice::Named)) return;

  problem.notes.push_back(fmt::format("Left out, as not named after {}: {}.",
                                      source.filename().native(),
                                      some_of(transformed(division.others, &FilePair::input))));
  pairing.pairs = std::move(division.own);
}

/// testcases/ may be a workspace's, whose problems are not the source's just for lying there.
std::vector<std::string> files_beside(const std::string& root, const std::string& prefix,
                                      const std::string& stem) {
  std::vector<std::string> files;
  for (const auto& [name, is_subfolder] : list_folder(root + "/" + prefix)) {
    if (!is_subfolder) {
      files.push_back(prefix + name);
    } else if (name == "testcases" && prefix.empty()) {
      std::ranges::move(files_beside(root, "testcases/", stem), std::back_inserter(files));
    } else if (is_test_folder(name) || is_role_word(name) || lowercase(name) == stem) {
      std::ranges::move(list_files(root, prefix + name), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace

const Format kLooseFormat{.load = load_loose_folder};

Problem with_loose_cases(Problem problem, std::vector<std::string> files, const Path& source,
                         Choice choice) {
  problem.conventions.cases_depend_on_source = true;
  keep_data(problem.folder, files);
  Pairing pairing = pair_files(std::move(files));
  if (!source.empty()) keep_own_cases(problem, pairing, source, choice);
  set_cases(problem, std::move(pairing));
  pick_up_programs_near_cases(problem, source.empty() ? source : absolute_path(source));
  return problem;
}

Problem load_loose_folder(const Path& folder, const Path& source) {
  const Path root = absolute_path(folder);
  return with_loose_cases({.format = &kLooseFormat, .name = root.filename(), .folder = root},
                          list_files(root, ""), source);
}

std::vector<std::string> case_owners(const Problem& problem) {
  std::vector<FilePair> pairs = transformed(problem.cases, [&](const Case& each) {
    return FilePair{each.input.substr(problem.folder.size() + 1)};
  });
  return divide_cases(std::move(pairs), "", source_stems(problem.folder)).other_owners;
}

Problem load_loose_beside(const Path& source, Choice choice) {
  const Path file = absolute_path(source);
  const Path root = file.parent_path();
  return with_loose_cases({.format = &kLooseFormat, .name = file.stem(), .folder = root},
                          files_beside(root, "", lowercase(file.stem().native())), file, choice);
}

}  // namespace judge
