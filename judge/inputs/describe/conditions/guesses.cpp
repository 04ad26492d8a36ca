#include "inputs/describe/conditions/stages.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

constexpr std::size_t kTellingLetters = 6;
/// Words are taken as keywords when each comes so often on average.
constexpr std::size_t kUsesOfKeyword = 2;
constexpr std::size_t kMostKeywords = 5;
/// Samples are short so that people can read them. These are the sizes that contests often allow.
constexpr long double kUsualLength = 200'000;
constexpr long double kUsualSide = 1'000;

void guess_keywords(Sheet& sheet, FieldId id) {
  Field& field = sheet.layout.fields[id];
  const Seen& seen = field.seen;
  if (field.joined || field.whole_line || seen.words.empty() || seen.words.size() > kMostKeywords ||
      seen.count < kUsesOfKeyword * seen.words.size() || seen.digit_strings > 0)
    return;
  field.type = Field::Type::Word;
  field.words.assign(seen.words.begin(), seen.words.end());
  if (!sheet.holds()) field.type = Field::Type::String;
}

/// Strings of one length that each use most of the letters, and none of them twice.
void guess_distinct_letters(Sheet& sheet, FieldId id) {
  const Field& text = sheet.layout.fields[id];
  const Seen& seen = text.seen;
  if (text.array || text.whole_line || seen.count < 2 || seen.shortest != seen.longest ||
      seen.longest < kTellingLetters || 2 * seen.longest <= seen.letters.size())
    return;
  // Strings that all start alike are codes.
  if (seen.words.size() > 1 && seen.words.rbegin()->starts_with(seen.words.begin()->substr(0, 2)))
    return;
  Sheet tried = sheet;
  for (const Fact& fact : sheet.facts()) {
    fact.formula.walk([&](const Formula& part) {
      if (part == sheet.measure(id)) tried.remove(fact.formula);
    });
  }
  const Extent extent = tried.layout.extent(number(static_cast<long long>(seen.longest)));
  tried.layout.fields[id].array = extent;
  tried.layout.fields[id].joined = true;
  tried.mark_guessed(id);
  if (tried.add({form("$1 is distinct", {field_formula(id)}), Confidence::Usual}))
    sheet = std::move(tried);
}

/// The next power of ten. A number such as 3 or 99 is more likely the bound itself.
long double rounded_up(long double value) {
  constexpr long double kLargestPower = 1e18;
  long double power = 10;
  while (power < value && power < kLargestPower) power *= 10;
  return value <= 3 || value >= power - 1 ? value : power;
}

/// The bound that contests often give the field, or 0 when it is no size. A size counts or limits
/// the items of a list, or is the whole input.
long double usual_size(const Sheet& sheet, FieldId id) {
  const Layout& layout = sheet.layout;
  if (layout.fields[id].type == Field::Type::String) return kUsualLength;
  const std::vector<FieldId> values = layout.values();
  const std::size_t depth = layout.extents_of(id).size();
  bool is_size = layout.is_count(id) || (values.size() == 1 && depth == 0);
  for (const FieldId value : values) {
    std::vector<Extent> extents = layout.extents_of(value);
    is_size |= extents.size() > depth && std::ranges::any_of(sheet.facts(), [&](const Fact& fact) {
                 return fact.formula.has_field(value) && fact.formula.parts.back().has_field(id);
               });
    if (!extents.empty() && counts_tests(sheet, values[0])) extents.erase(extents.begin());
    const auto has_it = [&](const Extent& extent) {
      return extent.count && extent.count->has_field(id);
    };
    if (extents.size() > 1 && std::ranges::any_of(extents, has_it)) return kUsualSide;
  }
  return is_size && !counts_tests(sheet, id) ? kUsualLength : 0;
}

/// The end of the range that the cases suggest with that confidence.
Formula end_seen(const Sheet& sheet, FieldId id, Side side, Confidence confidence) {
  const Field& field = sheet.layout.fields[id];
  const Seen& seen = field.seen;
  const bool is_wide = confidence > Confidence::Shown;
  const bool is_text = field.type == Field::Type::String;
  if (seen.count == 0 || (side == Side::Lower && counts_tests(sheet, id))) return number(1);
  if (field.type == Field::Type::BigInteger) {
    return form(side == Side::Upper ? "10^$1 - 1"
                : seen.least < 0    ? "-10^$1"
                : seen.least == 0   ? "0"
                                    : "1",
                {number(static_cast<long long>(seen.longest))});
  }
  long double end = side == Side::Upper ? seen.most : seen.least;
  if (is_text) {
    end = side == Side::Upper ? seen.longest : seen.shortest;
  } else if (side == Side::Lower && seen.decimals == 0 && end > 1 &&
             (is_wide || seen.spans_powers_of_ten())) {
    // Few problems forbid two items, but many forbid one.
    end = is_wide && sheet.layout.is_count(id) ? 2 : 1;
  } else if (is_wide && (seen.least < seen.most || seen.most > 0)) {
    end = side == Side::Upper ? rounded_up(end) : -rounded_up(-end);
  }
  // One length in all cases is likely the rule.
  const bool grows = side == Side::Upper && confidence == Confidence::Usual &&
                     (is_text ? seen.shortest < seen.longest : seen.least < seen.most || end > 1);
  if (const long double usual = grows ? usual_size(sheet, id) : 0; usual > 0)
    end = std::max(end, usual);
  return {.text = fmt::format("{:.{}f}", end, is_text ? 0 : seen.decimals)};
}

void complete_bounds(Sheet& sheet, FieldId id, bool is_free, DraftUse use) {
  const Field& field = sheet.layout.fields[id];
  // A guessed relation must not take a single number out of the range that the cases show.
  const bool keeps_range = field.is_number() && is_free &&
                           (sheet.layout.is_count(id) || sheet.layout.extents_of(id).empty());
  const auto is_open = [&](Side side) {
    return keeps_range || (sheet.lacks(id, side) && !add_implied_bound(sheet, id, side));
  };
  const bool upper = is_open(Side::Upper);
  if (!upper && sheet.layout.counts_tests(id) && sheet.lacks(id, Side::Lower))
    sheet.add(form("1 <= $1", {field_formula(id)}), "");
  const bool lower = field.type == Field::Type::String ? upper : is_open(Side::Lower);
  // No more tests than a sample has are always allowed, so there is nothing to check.
  const bool is_proven = sheet.layout.is_stated && sheet.layout.counts_tests(id);
  for (const Confidence confidence : {Confidence::Usual, Confidence::Likely, Confidence::Shown}) {
    // A search must be able to shrink an input below the cases. It has their range as habits.
    if ((!lower && !upper) || (confidence == Confidence::Shown && use == DraftUse::Search)) break;
    const Formula least = end_seen(sheet, id, Side::Lower, confidence);
    const Formula most =
        end_seen(sheet, id, Side::Upper, is_proven ? Confidence::Shown : confidence);
    const char* range = !lower          ? "$2 <= $3"
                        : !upper        ? "$1 <= $2"
                        : least == most ? "$2 = $3"
                                        : "$1 <= $2 <= $3";
    sheet.add({.formula = form(range, {least, sheet.measure(id), most}),
               .confidence = is_proven ? Confidence::Stated : confidence,
               .range_of = id});
    if (!is_proven) sheet.mark_guessed(id);
  }
  // "At most 100 letters" does not mean that a word may be empty.
  if (field.type == Field::Type::String && sheet.lacks(id, Side::Lower))
    sheet.add(form("1 <= $1", {sheet.measure(id)}), "");
}

}  // namespace

void complete_from_cases(Sheet& sheet, DraftUse use) {
  const std::vector<FieldId> ids = sheet.layout.values();
  const auto unstated =
      fields_where(sheet.layout, [&](FieldId id) { return !sheet.is_stated(id); });
  for (const FieldId id : ids) {
    // Some rule that was not read may fix the length of a list without a count.
    if (const auto& array = sheet.layout.fields[id].array; array && !array->count)
      sheet.mark_guessed(id);
    if (sheet.layout.fields[id].type != Field::Type::String) continue;
    if (sheet.layout.fields[id].alphabet.empty()) sheet.mark_guessed(id);
    const bool is_free = sheet.is_guessed(id) && !sheet.is_stated(id);
    if (is_free || sheet.has_unread()) guess_distinct_letters(sheet, id);
    if (is_free) guess_keywords(sheet, id);
  }
  add_candidates(sheet, Confidence::Usual);
  const std::size_t earlier_facts = sheet.facts().size();
  // A value may take its bound from one that is read later, as l does in "l <= r <= n".
  for (const FieldId id : std::views::reverse(ids))
    complete_bounds(sheet, id, std::ranges::count(unstated, id) > 0, use);
  sheet.reverse_facts_from(earlier_facts);
}

}  // namespace judge::describe
