#pragma once
// Gives the fields of a layout the names that a statement introduces, in their order.

#include "inputs/describe/layout/layout.h"
#include "inputs/describe/layout/passages.h"

namespace judge::describe {

/// A name that may stand for a value of the input.
struct Mention {
  std::string name;  ///< "x1" for x_1, but "a" for a_i and for a_1, ..., a_n.
  std::string written;
  bool is_item = false;  ///< It has a subscript that varies.
  bool is_string = false;
  std::optional<long double> least;
  std::optional<long double> most;
};

struct Names {
  std::vector<Mention> mentions;
  std::set<std::string> item_counts;  ///< Those that count something within a line.
};

/// Those of the picture, of the passages and of the bounds.
Names names_in(const Statement& statement, const Passages& passages);

/// Names the fields that have no name yet: by the mentions that fit them, or else by their kind.
void give_names(Layout& layout, const Names& names);

}  // namespace judge::describe
