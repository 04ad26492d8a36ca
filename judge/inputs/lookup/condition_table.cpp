#include "inputs/lookup/condition_table.h"

#include "base/lists.h"
#include "inputs/validate/validate.h"

namespace judge::inputs {

ConditionTable::ConditionTable(const DescriptionSource& draft, std::optional<Spelling> spelling)
    : layout_(draft.layout), conditions_(draft.conditions), spelling_(std::move(spelling)) {}

std::string ConditionTable::text_at(Confidence least) const {
  std::string text = layout_;
  for (const DraftCondition& row : conditions_) {
    if (row.confidence >= least) text += row.line + '\n';
  }
  return text;
}

Description ConditionTable::parsed(const std::string& text) const {
  Description description = parse_description(text, "the draft");
  description.spelling = spelling_;
  return description;
}

std::vector<DraftCondition> ConditionTable::broken_by(std::string_view input) const {
  if (!validate(at(Confidence::Habit), input)) return {};
  return filtered(conditions_, [&](const DraftCondition& row) {
    return row.confidence < Confidence::Usual &&
           validate(parsed(text_at(Confidence::Usual) + row.line), input);
  });
}

ConditionTable ConditionTable::kept_by(std::string_view input) const {
  ConditionTable kept = *this;
  for (const DraftCondition& row : broken_by(input)) std::erase(kept.conditions_, row);
  return kept;
}

}  // namespace judge::inputs
