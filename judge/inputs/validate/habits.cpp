#include "inputs/validate/habits.h"

#include "base/text.h"
#include "inputs/validate/validate.h"

namespace judge::inputs {

Habits::Habits(std::string draft, std::vector<std::string> lines, std::optional<Spelling> spelling)
    : draft_(std::move(draft)),
      lines_(std::move(lines)),
      spelling_(std::move(spelling)),
      all_(with(lines_)) {}

Description Habits::with(const std::vector<std::string>& lines) const {
  Description description = parse_description(draft_ + join(lines, "\n"), "the draft");
  description.spelling = spelling_;
  return description;
}

std::vector<std::string> Habits::broken_by(std::string_view input) const {
  if (!validate(all_, input)) return {};
  std::vector<std::string> broken = lines_;
  std::erase_if(broken, [&](const std::string& line) { return !validate(with({line}), input); });
  return broken;
}

Habits Habits::kept_by(std::string_view input) const {
  std::vector<std::string> kept = lines_;
  for (const std::string& line : broken_by(input)) std::erase(kept, line);
  return kept == lines_ ? *this : Habits(draft_, std::move(kept), spelling_);
}

}  // namespace judge::inputs
