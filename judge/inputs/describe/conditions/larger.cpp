#include "inputs/describe/conditions/larger.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "inputs/describe/conditions/lists.h"

namespace judge::describe {
namespace {

constexpr long long kUsualLength = 200'000;
constexpr long long kUsualSide = 1'000;

/// Whether the field gives the length of a list of lists, or of the lists in one.
bool is_side(const Sheet& sheet, FieldId id) {
  const Layout& layout = sheet.layout;
  const RE2& name = compiled(R"(\b)" + layout.fields[id].name + R"(\b)");
  return std::ranges::any_of(layout.values(), [&](FieldId value) {
    std::vector<Extent> extents = layout.extents_of(value);
    if (!extents.empty() && counts_tests(sheet, layout.values()[0])) extents.erase(extents.begin());
    return extents.size() > 1 && std::ranges::any_of(extents, [&](const Extent& extent) {
             return extent.count && RE2::PartialMatch(layout.text_of(*extent.count), name);
           });
  });
}

/// 0 when the field is no size. A number that is the whole input is one.
long long usual_bound(const Sheet& sheet, const inputs::Description& description, FieldId id) {
  const Field& field = sheet.layout.fields[id];
  if (field.type == Field::Type::String) return field.joined ? 0 : kUsualLength;
  const bool is_size = sheet.layout.values().size() == 1
                           ? sheet.layout.extents_of(id).empty()
                           : std::ranges::any_of(description.variables, [&](const auto& variable) {
                               return variable.is_size && variable.name == field.name;
                             });
  if (!is_size || counts_tests(sheet, id)) return 0;
  return is_side(sheet, id) ? kUsualSide : kUsualLength;
}

}  // namespace

std::string with_larger_sizes(Sheet sheet) {
  const std::optional<inputs::Description> description = sheet.parsed();
  const std::vector<Fact> facts = sheet.facts();
  bool changed = false;
  for (const FieldId id : sheet.layout.values()) {
    const long long usual = usual_bound(sheet, *description, id);
    const RE2& range =
        compiled(R"((-?\d+ <= )" + RE2::QuoteMeta(sheet.measure(id)) + R"( <= )(\d+))");
    for (const Fact& fact : facts) {
      std::string start;
      long long most = 0;
      if (!fact.quote.empty() || !RE2::FullMatch(fact.text, range, &start, &most) ||
          most >= usual || !sheet.guess(start + std::to_string(usual), {id})) {
        continue;
      }
      sheet.remove(fact.text);
      changed = true;
    }
  }
  return changed && sheet.holds() ? sheet.text() : "";
}

}  // namespace judge::describe
