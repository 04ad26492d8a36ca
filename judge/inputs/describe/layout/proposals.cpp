#include "inputs/describe/layout/proposals.h"

#include <algorithm>
#include <map>

#include "base/lists.h"
#include "inputs/describe/layout/counts.h"
#include "inputs/describe/layout/ranking.h"

namespace judge::describe {
namespace {

constexpr int kArrayCost = 15;
constexpr int kRepeatCost = 10;
constexpr int kChoiceCost = 20;
constexpr int kFixedCountCost = 32;
constexpr int kNoCountCost = 110;

constexpr std::size_t kMostSingleValues = 8;
constexpr int kMostValuesBeforeArray = 3;
constexpr std::size_t kMostKindsOfLine = 7;
/// Of a repeat in one example. The others are read when the search takes the proposal up.
constexpr std::size_t kMostLinesInView = 200;

/// The value that `measure` has for all cursors, if there is one.
template <typename Measure>
std::optional<std::size_t> common(const std::vector<Cursor>& cursors, Measure measure) {
  const std::size_t first = std::invoke(measure, cursors[0]);
  const auto same = [&](const Cursor& cursor) { return std::invoke(measure, cursor) == first; };
  return std::ranges::all_of(cursors, same) ? std::optional(first) : std::nullopt;
}

std::size_t width(const Cursor& cursor) { return cursor.tokens().size(); }

/// Takes back the fields that are added to the layout while it lives.
class TrialFields {
 public:
  explicit TrialFields(Layout& layout) : fields_(layout.fields), kept_(fields_.size()) {}
  TrialFields(const TrialFields&) = delete;
  TrialFields& operator=(const TrialFields&) = delete;
  ~TrialFields() { fields_.resize(kept_); }

 private:
  std::vector<Field>& fields_;
  std::size_t kept_;
};

void propose_values(Layout& layout, Row line, std::size_t count, const Proposal& propose) {
  const TrialFields trial(layout);
  for (std::size_t i = 0; i < count; ++i) line.fields.push_back(layout.add({}));
  propose({std::move(line)}, kValueCost * static_cast<int>(count));
}

void propose_array(Layout& layout, Row line, const Size& size, const Proposal& propose) {
  const TrialFields trial(layout);
  const Extent extent = layout.extent(size.formula);
  line.fields.push_back(layout.add({.array = extent}));
  propose({std::move(line)}, kArrayCost + size.cost);
}

/// Lines whose width no count explains.
void propose_loose_line(Layout& layout, const Situation& situation, const Proposal& propose) {
  const auto is_numbers = [](const Cursor& cursor) {
    return std::ranges::all_of(cursor.tokens(),
                               [](auto token) { return whole_number(token).has_value(); });
  };
  if (std::ranges::all_of(situation.cursors, is_numbers)) {
    return propose_array(layout, {}, {std::nullopt, kNoCountCost}, propose);
  }
  const TrialFields trial(layout);
  const Row line{.fields = {layout.add({.whole_line = true})}};
  propose({line}, kArrayCost + kNoCountCost);
}

/// An array that ends the line, after up to a few single values.
void propose_counted_arrays(Layout& layout, Situation situation, Row line,
                            const Proposal& propose) {
  const TrialFields trial(layout);
  for (int singles = 0;; ++singles) {
    const std::size_t before = line.fields.size();
    const auto has_items = [&](const Cursor& cursor) { return width(cursor) > before; };
    if (!situation.in_block && std::ranges::none_of(situation.cursors, has_items)) return;
    for (const Count& count : possible_counts(layout, situation.visible, situation.cursors)) {
      const auto fills = [&](const Cursor& cursor) {
        return count.at(cursor) == width(cursor) - before;
      };
      if (std::ranges::all_of(situation.cursors, fills)) {
        propose_array(layout, line, {count.formula(), count.cost + singles * kValueCost}, propose);
      }
    }
    if (singles == kMostValuesBeforeArray || !std::ranges::all_of(situation.cursors, has_items))
      return;
    const FieldId id = layout.add({});
    line.fields.push_back(id);
    situation.visible.push_back(id);
    for (Cursor& cursor : situation.cursors) cursor.set(id, whole_number(cursor.tokens()[before]));
  }
}

/// Proposes shapes for the line at each cursor. `line` holds the fields that are known already.
void propose_lines(Layout& layout, const Situation& situation, const Row& line,
                   const Proposal& propose) {
  const std::size_t known = line.fields.size();
  const std::optional<std::size_t> fixed = common(situation.cursors, width);
  if (fixed == 0 && std::ranges::all_of(situation.cursors, &Cursor::lines_left)) {
    propose({line}, kValueCost);
  }
  if (fixed > 0 && fixed <= kMostSingleValues)
    propose_values(layout, line, *fixed - known, propose);
  if (fixed > known + 2) {
    propose_array(layout, line, {number(static_cast<long long>(*fixed - known)), kFixedCountCost},
                  propose);
  }
  if ((!fixed || (fixed > 1 && situation.may_be_text)) && known == 0)
    propose_loose_line(layout, situation, propose);
  propose_counted_arrays(layout, situation, line, propose);
}

/// Lines of several kinds. Each kind gets its cheapest shape.
void propose_choice(Layout& layout, const Situation& lines, Row repeat, const Proposal& propose) {
  std::map<std::string_view, Situation> kinds;
  for (const Cursor& cursor : lines.cursors) {
    if (width(cursor) == 0 || kinds.size() > kMostKindsOfLine) return;
    kinds.try_emplace(cursor.tokens()[0], Situation{{}, lines.visible})
        .first->second.cursors.push_back(cursor);
  }
  if (kinds.size() < 2 || common(lines.cursors, width)) return;
  const TrialFields trial(layout);
  int cost = kChoiceCost;
  for (const auto& [tag, kind] : kinds) {
    const Row line{
        .fields = {layout.add({.type = Field::Type::Literal, .name = std::string(tag)})}};
    std::optional<int> least;
    std::vector<Field> best;
    Row branch;
    propose_lines(layout, kind, line, [&](std::vector<Row> rows, int price) {
      if (least && *least <= price) return;
      least = price;
      best = layout.fields_from(line.fields[0] + 1);
      branch = std::move(rows[0]);
    });
    if (!least) return;
    append(layout.fields, std::move(best));
    for (const FieldId id : branch.fields) layout.fields[id].tag = tag;
    repeat.body.push_back(std::move(branch));
    cost += *least / 2 + kValueCost / 2;
  }
  layout.make_choice(repeat);
  propose({std::move(repeat)}, cost);
}

}  // namespace

void propose_repeats(Layout& layout, const Situation& situation, const Size& count,
                     std::size_t spare, const Proposal& propose) {
  const TrialFields trial(layout);
  const Row repeat{.kind = Row::Kind::Repeat, .extent = layout.extent(count.formula)};
  Situation lines{.visible = situation.visible, .may_be_text = situation.may_be_text};
  if (count.formula) lines.visible.push_back(repeat.extent.index);
  for (Cursor cursor : situation.cursors) {
    const std::size_t size =
        count.formula ? cursor.count(*count.formula).value_or(0) : cursor.lines_left() - spare;
    for (std::size_t item = 0; item < std::min(size, kMostLinesInView); ++item, ++cursor.line) {
      cursor.set(repeat.extent.index, static_cast<long long>(item) + 1);
      lines.cursors.push_back(cursor);
    }
  }
  const Proposal finish = [&](std::vector<Row> rows, int cost) {
    const TrialFields closing_fields(layout);
    if (spare > 0) rows.push_back(closing_line(layout, *situation.cursors[0].example));
    propose(std::move(rows), kRepeatCost + count.cost + cost);
  };
  const Proposal wrap = [&](std::vector<Row> body, int cost) {
    Row row = repeat;
    row.body = std::move(body);
    finish({std::move(row)}, cost);
  };
  if (!lines.cursors.empty()) {
    propose_lines(layout, lines, {}, wrap);
    propose_choice(layout, lines, repeat, finish);
  } else if (situation.in_block) {  // Later rounds of the block may have such lines.
    for (const std::size_t values : {1, 2, 3}) propose_values(layout, {}, values, wrap);
  }
}

bool has_closing_line(std::span<const Example> examples, bool is_stated) {
  return std::ranges::all_of(examples, [&](const Example& example) {
    if (example.lines.size() < 2) return false;
    const Tokens& last = example.lines.back();
    return last == examples[0].lines.back() && last.size() <= kMostSingleValues &&
           std::ranges::all_of(last, [&](std::string_view token) {
             const bool is_usual = token == "0" || token == "-1" || token == "#" || token == "." ||
                                   token == "END" || token == "end";
             const bool is_sign = token.find_first_not_of("*#$.!") == std::string_view::npos;
             return is_stated ? is_usual || is_sign : is_usual && token == last[0];
           });
  });
}

Row closing_line(Layout& layout, const Example& example) {
  return {.fields = transformed(example.lines.back(), [&](std::string_view token) {
            return layout.add({.type = Field::Type::Literal, .name = std::string(token)});
          })};
}

void propose_rows(Layout& layout, const Situation& situation, const Proposal& propose) {
  propose_lines(layout, situation, {}, propose);
  for (const Count& count : possible_counts(layout, situation.visible, situation.cursors)) {
    const auto fits = [&](const Cursor& cursor) {
      return count.at(cursor) && count.at(cursor) <= cursor.lines_left();
    };
    if (count.cost <= situation.budget && std::ranges::all_of(situation.cursors, fits)) {
      propose_repeats(layout, situation, {count.formula(), count.cost}, 0, propose);
    }
  }
  if (situation.in_block) return;
  const std::optional<std::size_t> left = common(situation.cursors, &Cursor::lines_left);
  if (left && *left > 2) {
    // One example cannot show that the number of lines is fixed.
    const int cost = kFixedCountCost + (situation.cursors.size() == 1 ? kValueCost : 0);
    propose_repeats(layout, situation, {number(static_cast<long long>(*left)), cost}, 0, propose);
  }
  if (situation.budget > kNoCountCost)
    propose_repeats(layout, situation, {std::nullopt, kNoCountCost}, 0, propose);
  const auto has_two_lines = [](const Cursor& cursor) { return cursor.lines_left() > 1; };
  if (std::ranges::all_of(situation.cursors, has_two_lines) &&
      has_closing_line({situation.cursors[0].example, situation.cursors.size()}, false)) {
    propose_repeats(layout, situation, {std::nullopt, kFixedCountCost - kValueCost}, 1, propose);
  }
}

std::vector<Size> block_sizes(const Layout& layout, const Situation& situation) {
  std::vector<Size> sizes;
  for (const Count& count : possible_counts(layout, situation.visible, situation.cursors)) {
    const auto fits = [&](const Cursor& cursor) {
      return count.at(cursor) > 0 && count.at(cursor) <= cursor.lines_left() / 2;
    };
    if (count.is_one_field() && std::ranges::all_of(situation.cursors, fits))
      sizes.push_back({count.formula(), count.cost});
  }
  if (!situation.in_block) sizes.push_back({std::nullopt, kNoCountCost});
  return sizes;
}

}  // namespace judge::describe
