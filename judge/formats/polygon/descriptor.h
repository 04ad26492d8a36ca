#pragma once

#include <fmt/format.h>

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "model/problem.h"

namespace judge {

/// A Polygon package's problem.xml, and the files that it names.
class Descriptor {
 public:
  /// Empty when the folder has none.
  static Path file_in(const Path& folder);
  explicit Descriptor(const Path& folder);

  const Path& file() const { return file_; }
  /// The element at a path such as "assets/checker"; a null one when there is none.
  pugi::xml_node operator[](const char* path) const;
  /// The set of tests on which solutions are judged.
  pugi::xml_node testset() const;

  template <typename... Arguments>
  [[noreturn]] void refuse(fmt::format_string<Arguments...> format,
                           Arguments&&... arguments) const {
    throw UserError("{}: {}", file_.string(),
                    fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  /// `text`, the value of `what`, as a number from 0 to `largest`. Nothing when it is empty.
  std::optional<double> number(std::string_view text, std::string_view what, double largest) const;

  /// The path of a file that the package names; empty when it is missing. Refuses one outside it.
  Path find(std::string_view name) const;
  /// What a pattern such as tests/%02d gives for a test's number.
  std::string name_by_pattern(std::string_view pattern, std::size_t number) const;

  /// The program of an element that holds a <source>; nothing when its file is missing.
  std::optional<Program> program(pugi::xml_node element) const;
  /// Changes with the program's source, its flags, and the package's resource files.
  Digest origin_of(const Program& program) const;

 private:
  Path folder_;
  Path file_;
  pugi::xml_document document_;
  mutable std::map<std::string, Digest> contents_;
};

/// For every program of a package: Polygon builds them on Windows.
SourceEdits windows_edits();

}  // namespace judge
