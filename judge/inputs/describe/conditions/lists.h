#pragma once
// Conditions on a list as a whole, which both a statement and the cases may suggest.

#include <optional>
#include <string>
#include <vector>

#include "inputs/describe/conditions/sheet.h"

namespace judge::describe {

/// Two fields of a repeated line that may be the ends of edges.
struct Edges {
  FieldId from = 0;
  FieldId to = 0;
  std::string pair;      ///< "(u, v)"
  std::string vertices;  ///< "1..n"
};

/// Likeliest first.
std::vector<Edges> possible_edges(const Layout& layout);

/// The single integers that are read before `id`, and keep their value while it is read.
std::vector<FieldId> integers_before(const Layout& layout, FieldId id);

/// Whether the field is the number of tests in a file.
bool counts_tests(const Sheet& sheet, FieldId id);

/// How long the field's own list is at most. A file's tests are no list, and give 0.
std::size_t most_items(const Sheet& sheet, FieldId id);

/// "(x, y)"
std::string tuple_of(const Layout& layout, const std::vector<FieldId>& ids);

}  // namespace judge::describe
