#include "formats/people/people.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "formats/archive/archive.h"
#include "formats/cases/case_files.h"
#include "formats/people/layouts.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

/// The export, a person's archive, and one more inside that.
constexpr int kMostNestedArchives = 3;
/// In one archive or folder. A class of a thousand with several archives each is below it.
constexpr std::size_t kMostArchives = 10'000;

struct Found {
  std::vector<std::string> parts;
  HandIn file;
};

class ClassReader {
 public:
  /// `depth` counts the archives around `folder`, whose own path is `outer`.
  void add_folder(const Path& folder, const Path& outer, int depth) {
    std::vector<std::string> names = list_files(folder, "", EmptyFolders::Listed);
    if (names.empty() && !outer.empty()) add(outer, {});
    for (const std::string& name : names) {
      if (name.ends_with('/')) {
        add(outer / Path(name).parent_path(), {});
      } else if (archive_name_of(name)) {
        add_archive(folder / name, outer / name, depth);
      } else {
        add(outer / name, {.path = folder / name, .in_place = depth == 0});
      }
    }
  }

  /// The folder that holds its content.
  Path open(const Path& archive) {
    Unpacked unpacked = unpack(archive);
    storage.push_back(std::move(unpacked.storage));
    return unpacked.folder;
  }

  std::vector<Found> found;
  std::vector<std::shared_ptr<const void>> storage;

 private:
  void add(const Path& path, HandIn file) {
    file.source = path;
    found.push_back({{path.begin(), path.end()}, std::move(file)});
  }

  /// One person's bad archive must not stop the class.
  void add_archive(const Path& archive, const Path& outer, int depth) {
    if (depth >= kMostNestedArchives || storage.size() >= kMostArchives) {
      return add(outer, {.fault = fmt::format(
                             "archives are opened {} deep, and {} in all. Unpack it yourself.",
                             kMostNestedArchives, kMostArchives)});
    }
    try {
      add_folder(open(archive), outer, depth + 1);
    } catch (const UserError& error) {
      add(outer, {.fault = replace_all(error.what(), archive.native() + ": ", "")});
    } catch (const std::runtime_error& error) {
      add(outer, {.fault = replace_all(error.what(), archive.native() + ": ", ""),
                  .is_judges_fault = true});
    }
  }
};

/// A list of marks or a README beside the people's files is nobody's.
bool is_teachers(const Found& one, std::size_t wrappers) {
  return one.parts.size() == wrappers + 1 && !one.file.path.empty() && !is_source(one.parts.back());
}

/// The layout that fits most of the files, when the first `wrappers` parts are left out.
Layout layout_of(const std::vector<Found>& found, std::size_t wrappers,
                 const IsProblemName& is_problem_name) {
  for (const Layout layout : named_layouts()) {
    std::map<std::string, bool> fits;
    for (const Found& one : found) {
      if (is_teachers(one, wrappers)) continue;
      fits[one.parts[wrappers]] |=
          layout(PathParts(one.parts).subspan(wrappers), is_problem_name).has_value();
    }
    const std::size_t fitting = std::ranges::count_if(fits, [](auto& top) { return top.second; });
    if (2 * fitting > fits.size()) return layout;
  }
  return nullptr;
}

/// Whether one folder or archive, the part at `at`, holds everything.
bool is_wrapped(const std::vector<Found>& found, std::size_t at) {
  return std::ranges::all_of(found, [&](const Found& one) {
    return one.parts.size() > at + 1 && one.parts[at] == found.front().parts[at];
  });
}

/// Adds the id to the name of each person who shares it with another.
void tell_namesakes_apart(std::vector<Owner>& owners) {
  std::map<std::string, std::set<std::string>> ids;
  for (const Owner& owner : owners) {
    if (!owner.id.empty()) ids[owner.person].insert(owner.id);
  }
  for (Owner& owner : owners) {
    if (!owner.id.empty() && ids[owner.person].size() > 1) owner.person += " (" + owner.id + ")";
  }
}

/// A flat export puts each person's name before their files' names, and so one file no longer finds
/// another. Each person's files are copied to a folder, under the names that they gave them.
void restore_names(const std::vector<Owner>& owners, HandIns& all) {
  std::map<std::string, std::vector<std::size_t>> by_person;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const Path& path = all.files[i].path;
    if (!owners[i].own_name.empty() && is_file(path) && !fs::is_symlink(path))
      by_person[owners[i].person].push_back(i);
  }
  std::shared_ptr<const TemporaryFolder> copies;
  for (const auto& [person, files] : by_person) {
    try {
      if (!copies) {
        copies = std::make_shared<const TemporaryFolder>(system_temporary_folder(),
                                                         TemporaryFolder::Swept::Yes);
        all.storage.push_back(copies);
      }
      const Path folder = copies->path() / std::to_string(files.front());
      fs::create_directory(folder);
      const auto copy_as = [&](std::size_t i, const std::string& name) {
        const bool is_free = !name.starts_with('.') && !fs::exists(folder / name);
        if (is_free) fs::copy_file(all.files[i].path, folder / name);
        if (is_free) all.files[i].path = folder / name;
      };
      // A number at the end of a name may be the person's own, so the file gets both names.
      for (const std::size_t i : files) copy_as(i, owners[i].titles.back());
      for (const std::size_t i : files | std::views::reverse) copy_as(i, owners[i].own_name);
    } catch (const std::runtime_error& error) {
      for (const std::size_t i : files) {
        all.files[i].fault =
            fmt::format("{}. Free some space, or set TMPDIR to another folder.", error.what());
        all.files[i].is_judges_fault = true;
      }
    }
  }
}

}  // namespace

HandIns read_hand_ins(const Path& typed, bool one_problem,
                      const std::function<bool(const std::string&)>& is_problem_name) {
  const bool is_archive = !is_folder(typed);
  ClassReader reader;
  const Path root = is_archive ? reader.open(typed) : absolute_path(typed);
  reader.add_folder(root, "", is_archive ? 1 : 0);
  std::vector<Found>& found = reader.found;
  if (found.empty()) return {};
  std::ranges::sort(found, natural_less, [](const Found& one) -> auto& { return one.file.source; });

  std::size_t wrappers = 0;
  Layout layout = layout_of(found, 0, is_problem_name);
  while (layout == nullptr && is_wrapped(found, wrappers))
    layout = layout_of(found, ++wrappers, is_problem_name);
  // In a folder, a single subfolder is a class of one. An archive often has one around everything.
  if (layout == nullptr) wrappers = std::min<std::size_t>(wrappers, is_archive ? 1 : 0);
  const std::string class_name =
      wrappers == 0 ? root.filename().string() : found[0].parts[wrappers - 1];
  const bool is_for_one = one_problem || is_problem_name(class_name);

  std::vector<Owner> owners;
  HandIns all{.storage = std::move(reader.storage)};
  for (Found& one : found) {
    const PathParts parts = PathParts(one.parts).subspan(wrappers);
    std::optional<Owner> owner = layout != nullptr ? layout(parts, is_problem_name) : std::nullopt;
    if (!owner && is_teachers(one, wrappers)) continue;
    if (!owner) owner = owner_by_first_part(parts);
    if (parts.size() == 1 && owner->person == parts[0] && !one.file.path.empty() && !is_for_one) {
      owner->person = class_name;
    }
    owners.push_back(std::move(*owner));
    all.files.push_back(std::move(one.file));
  }
  tell_namesakes_apart(owners);
  restore_names(owners, all);
  for (std::size_t i = 0; i < owners.size(); ++i) {
    HandIn& file = all.files[i];
    file.person = owners[i].person;
    file.person_id = owners[i].id;
    file.problem = owners[i].problem;
    file.source = (typed / file.source).lexically_normal();
    file.titles.assign(owners[i].titles.rbegin(), owners[i].titles.rend());
    file.titles.push_back(class_name);
    file.in_place = file.in_place && !owners[i].is_exported;
  }
  return all;
}

}  // namespace judge
