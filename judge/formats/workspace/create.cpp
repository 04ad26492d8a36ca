#include "formats/workspace/create.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "base/places.h"
#include "base/text.h"
#include "formats/cases/case_files.h"
#include "formats/workspace/settings.h"
#include "formats/workspace/solutions.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

/// The text for each extension.
constexpr std::string_view kBuiltInTemplates =
#include "workspace/templates.json.inc"
    ;

constexpr std::size_t kMaxNameBytes = 80;

/// Leaves out the blocks of punctuation, symbols, spaces and invisible characters.
bool belongs_in_name(boost::locale::utf::code_point c) {
  if (c < 0x80) return std::isalnum(static_cast<int>(c)) != 0 || c == '_';
  return (c >= 0xC0 && c < 0x2000) || (c >= 0x3040 && c < 0xD7A4 && c != 0x3164);
}

/// Checks the name, and returns the nearest folder that exists: a refusal then leaves nothing.
Path staging_place(const Workspace& workspace, const std::string& name,
                   std::string_view remedy_if_taken) {
  if (!is_plain_file_name(name) || name[0] == '.' || name[0] == '-' || trim(name) != name) {
    throw UserError("\"{}\" cannot be a problem's name, which is that of one folder. Try \"{}\".",
                    name.substr(0, 100), name_from_title(name));
  }
  if (const auto holder = workspace.resolve(name)) {
    throw UserError("{}: {}. {}", workspace.problem_folder(*holder).native(),
                    lowercase(*holder) == lowercase(name)
                        ? "exists already"
                        : fmt::format("has the alias \"{}\" already", name),
                    remedy_if_taken);
  }
  const Path problems = workspace.problem_folder(name).parent_path();
  return is_folder(problems) ? problems : workspace.root();
}

/// Joining two folders of solutions must not drop one of the new files, or make another file the
/// reference.
void require_no_clash(const Path& added, const Path& present) {
  const auto refuse = [](const Path& file) {
    throw UserError(
        "{}: exists already, and differs from the solution that comes with the problem. Move it "
        "away, or choose another name with --name.",
        file.native());
  };
  const auto reference = find_program_file(added, "solution");
  const auto other = find_program_file(present, "solution");
  if (reference && other && reference->filename() != other->filename()) refuse(*other);
  for (const std::string& file : list_files(added, "")) {
    if (fs::exists(present / file) && hash_file(present / file) != hash_file(added / file))
      refuse(present / file);
  }
}

}  // namespace

std::optional<Path> find_template(const Workspace& workspace, const std::string& extension) {
  for (const Path& folder : {workspace.root(), config_folder()}) {
    if (extension.empty()) {
      if (auto any = find_program_file(folder, "template")) return any;
      continue;
    }
    const std::string_view language = language_by_extension("." + extension);
    for (const auto& [name, is_subfolder] : list_folder(folder)) {
      const bool in_language = extension_of(name) == extension ||
                               (!language.empty() && language_by_extension(name) == language);
      if (!is_subfolder && lowercase(stem_of(name)) == "template" && in_language)
        return folder / name;
    }
  }
  return std::nullopt;
}

std::optional<Path> find_program_file(const Path& folder, std::string_view stem) {
  std::vector<FolderEntry> entries = list_folder(folder);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  if (const auto name = find_source(entries, stem)) return folder / *name;
  for (const auto& [name, is_subfolder] : entries) {
    if (!is_subfolder && lowercase(stem_of(name)) == stem && may_be_program(name))
      return folder / name;
  }
  return std::nullopt;
}

std::string name_from_title(std::string_view title) {
  std::string name;
  bool gap = false;
  for (const char* at = title.begin(); at != title.end() && name.size() < kMaxNameBytes;) {
    const char* start = at;
    const auto c = boost::locale::utf::utf_traits<char>::decode(at, title.end());
    if (c == '\'' || c == U'’') continue;
    if (belongs_in_name(c)) {
      name.append(gap && !name.empty() ? "-" : "").append(start, at);
    }
    gap = !belongs_in_name(c);
  }
  return name.empty() ? "problem" : lowercase(name);
}

StagedProblem::StagedProblem(const Workspace& workspace, const std::string& name,
                             std::string_view remedy_if_taken)
    : target_(workspace.problem_folder(name)),
      solutions_target_(workspace.solutions_folder(name)),
      staging_(staging_place(workspace, name, remedy_if_taken), TemporaryFolder::Swept::Yes) {
  TemporaryFolder::sweep(workspace.root());
  fs::create_directory(folder());
}

void StagedProblem::commit() {
  std::error_code error;
  if (is_folder(solutions())) {
    require_no_clash(solutions(), solutions_target_);
    fs::create_directories(solutions_target_.parent_path(), error);
    fs::rename(solutions(), solutions_target_, error);
    // The user has files there already, or it is on another disk.
    if (error) copy_folder(solutions(), solutions_target_);
  }
  fs::create_directories(target_.parent_path(), error);
  // This fails, and replaces nothing, if a problem of that name has appeared meanwhile.
  if (!error) fs::rename(folder(), target_, error);
  if (error) {
    throw UserError("{}: cannot create it: {}. Check the path and its permissions.",
                    target_.native(), error.message());
  }
}

Json json_number(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole == value ? Json(whole) : Json(value);
}

void write_settings(const Path& folder, const Json& settings) {
  const std::string text = dump_json(settings, 2);
  write_file(folder / "problem.json", text + "\n", Overwrite::Yes);
}

Path start_solution(const Workspace& workspace, const std::string& name, std::string extension) {
  const Path folder = workspace.solutions_folder(name);
  if (const auto existing = find_program_file(folder, "solution")) return *existing;

  const std::optional<Path> model = find_template(workspace, extension);
  if (model) extension = extension_of(model->native());
  if (extension.empty()) extension = "cpp";
  const std::string text =
      model ? read_file(*model, 16 * kMiB) : parse_own_json(kBuiltInTemplates).value(extension, "");
  Path file = folder / ("solution." + extension);
  write_file(folder / kTemplateChecksumFile, hash(text).hex() + "\n", Overwrite::Yes);
  write_file(file, text, Overwrite::No);
  return file;
}

Path create_problem(const Workspace& workspace, const std::string& name,
                    const std::string& extension) {
  StagedProblem staged(workspace, name);
  const Limits limits;
  write_settings(staged.folder(), {{"format", 1},
                                   {"title", name},
                                   {"time_limit", json_number(limits.cpu_seconds)},
                                   {"memory_limit", json_number(limits.memory_mib)}});
  write_file(staged.folder() / "statement.md", fmt::format("# {}\n\n## Input\n\n## Output\n", name),
             Overwrite::No);
  for (const char* cases : {"sample", "secret"}) fs::create_directory(staged.folder() / cases);
  Path solution = start_solution(workspace, name, extension);
  staged.commit();
  return solution;
}

}  // namespace judge
