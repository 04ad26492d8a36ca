#pragma once
// The conditions that all cases meet and a draft does not demand. A search prefers inputs that keep
// them, because the problem may demand them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inputs/spec/description.h"

namespace judge::inputs {

class Habits {
 public:
  /// `lines` are constraints that can follow the text `draft`.
  Habits(std::string draft, std::vector<std::string> lines, std::optional<Spelling> spelling = {});

  Description draft() const { return with({}); }
  /// The draft with every habit.
  const Description& all() const { return all_; }
  const std::vector<std::string>& lines() const { return lines_; }

  // The input must be valid by the draft.
  std::vector<std::string> broken_by(std::string_view input) const;
  Habits kept_by(std::string_view input) const;

 private:
  Description with(const std::vector<std::string>& lines) const;

  std::string draft_;
  std::vector<std::string> lines_;
  std::optional<Spelling> spelling_;
  Description all_;
};

}  // namespace judge::inputs
