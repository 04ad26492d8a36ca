#include "inputs/describe/conditions/guesses.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.h"
#include "inputs/describe/conditions/implied.h"
#include "inputs/describe/conditions/lists.h"
#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

/// A shorter list has any property by chance.
constexpr std::size_t kTellingItems = 3;
constexpr std::size_t kTellingLetters = 6;
/// A search demands an order only when so many values show it.
constexpr std::size_t kConvincingValues = 12;
/// Words are taken as keywords when each comes so often on average.
constexpr std::size_t kUsesOfKeyword = 2;
constexpr std::size_t kMostKeywords = 5;
constexpr std::size_t kMostComparedFields = 6;

/// A value that never passes this is more often a kind of query than a quantity.
constexpr long double kMostKindsOfQuery = 3;
/// Smaller numbers are often prime by chance.
constexpr long double kTellingPrime = 90;

class Guesser {
 public:
  Guesser(Sheet& sheet, std::vector<FieldId> unstated, DraftUse use)
      : sheet_(sheet), layout_(sheet.layout), free_(std::move(unstated)), use_(use) {}

  void guess() {
    guess_graphs();
    for (const FieldId id : layout_.values()) {
      const Field::Type type = layout_.fields[id].type;
      if (type == Field::Type::String && !guess_distinct_letters(id)) guess_text(id);
      if (!is_free(id) || type != Field::Type::Integer) continue;
      guess_list(id);
      guess_relations(id);
      guess_values(id);
    }
  }

 private:
  bool is_free(FieldId id) const { return std::ranges::count(free_, id) > 0; }
  const std::string& name(FieldId id) const { return layout_.fields[id].name; }

  /// What a few values have may be chance. A search has it as a habit, and can go beyond it.
  bool is_convincing(FieldId id) const {
    return use_ == DraftUse::Keep || layout_.fields[id].seen.count >= kConvincingValues;
  }

  /// Adds the first of the lines that holds.
  bool first_of(const std::vector<std::string>& lines, std::initializer_list<FieldId> about) {
    return std::ranges::any_of(lines,
                               [&](const std::string& line) { return sheet_.guess(line, about); });
  }

  void guess_graphs() {
    for (const Edges& edges : possible_edges(layout_)) {
      guess_unsaid_tree(edges);
      if (!is_free(edges.from) || !is_free(edges.to) || most_items(sheet_, edges.from) < 2 ||
          in_graph_.contains(edges.from) || in_graph_.contains(edges.to)) {
        continue;
      }
      std::vector<std::string> lines;
      for (const char* kind :
           {"tree", "simple connected graph", "simple graph", "simple directed graph"}) {
        lines.push_back(fmt::format("{} is a {} on {}", edges.pair, kind, edges.vertices));
      }
      if (first_of(lines, {edges.from, edges.to})) in_graph_.insert({edges.from, edges.to});
    }
  }

  /// Statements often tell of n - 1 roads, and leave it to the story that they form a tree.
  void guess_unsaid_tree(const Edges& edges) {
    const std::optional<Formula> count = layout_.extents_of(edges.from).back().count;
    const bool has_rule = std::ranges::any_of(sheet_.facts(), [&](const Fact& fact) {
      return fact.text.starts_with(edges.pair + " is a");
    });
    if (is_free(edges.from) || has_rule || !count || !count->is_call("-") ||
        most_items(sheet_, edges.from) < 2)
      return;
    sheet_.guess(fmt::format("{} is a tree on {}", edges.pair, edges.vertices),
                 {edges.from, edges.to});
  }

  void guess_list(FieldId id) {
    if (most_items(sheet_, id) < kTellingItems || in_graph_.contains(id) || layout_.is_count(id))
      return;
    std::vector<std::string> lines;
    if (const std::optional<Formula> count = layout_.extents_of(id).back().count) {
      lines = {fmt::format("{} is a permutation of 1..{}", name(id), layout_.text_of(*count)),
               fmt::format("{} is a permutation of 0..{}-1", name(id), layout_.text_of(*count))};
    }
    for (const char* order : {"strictly increasing", "non-decreasing", "strictly decreasing"})
      if (is_convincing(id)) lines.push_back(name(id) + " is " + order);
    // Large values differ by chance, however many they are.
    if (use_ == DraftUse::Keep) lines.push_back(name(id) + " is distinct");
    guess_parents(id);
    if (first_of(lines, {id})) return;
    const std::vector<FieldId>& line = layout_.path_to(id).back()->fields;
    if (line.size() > 1 && line[1] == id && !layout_.fields[id].array) {
      sheet_.guess(tuple_of(layout_, {line[0], id}) + " are distinct", {line[0], id});
    }
  }

  /// A list of n - 1 items that each point to one before is a list of parents.
  void guess_parents(FieldId id) {
    const Field& field = layout_.fields[id];
    if (!field.array || !field.array->count || !field.array->count->is_call("-") ||
        field.seen.most < kTellingItems) {
      return;
    }
    const FieldId index = field.array->index;
    const std::string before = name(index);
    const std::string bound = name(id) + (field.seen.least == 0 ? " < " : " <= ");
    if (!sheet_.guess(bound + layout_.name_index(index), {id})) layout_.fields[index].name = before;
  }

  void guess_values(FieldId id) {
    const Seen& seen = layout_.fields[id].seen;
    // -1 stands for "none" among values that start at 1.
    if (seen.least == -1 && seen.most > 1) sheet_.guess(name(id) + " != 0", {id});
    if (seen.most >= kTellingPrime && seen.least < seen.most && !layout_.is_count(id))
      sheet_.guess(name(id) + " is prime", {id});
  }

  void guess_relations(FieldId id) {
    std::vector<FieldId> others = integers_before(layout_, id);
    others.resize(std::min(others.size(), kMostComparedFields));
    const Field& field = layout_.fields[id];
    if (field.seen.count == 0) return;
    bool has_limit = in_graph_.contains(id) || !sheet_.lacks(id, Side::Upper);
    for (const FieldId other : others) {
      const std::string& a = name(other);
      const std::string& b = name(id);
      const bool are_peers =
          !field.array && layout_.extents_of(other).size() == layout_.extents_of(id).size();
      if (!are_peers) {
        const std::string least = fmt::format("{:.0f}", std::min(field.seen.least, 1.0L));
        if (!has_limit && !counts_tests(sheet_, other) && field.seen.least >= -1) {
          has_limit = first_of(
              {fmt::format(fmt::runtime(field.seen.least == 0 ? "{} <= {} < {}" : "{} <= {} <= {}"),
                           least, b, a),
               fmt::format("{} <= {} <= {}", least, b, a)},
              {id});
          // A small value, such as the kind of a query, stays below n by chance.
          if (has_limit && 2 * field.seen.most <= layout_.fields[other].seen.most)
            sheet_.guess(fmt::format("{} <= {:.0f}", b, field.seen.most), {id});
        }
      } else if (!is_convincing(id)) {
        continue;
      } else if (most_items(sheet_, id) >= 2) {
        if (other + 1 == id) first_of({a + " < " + b, a + " <= " + b, a + " != " + b}, {id});
      } else if (!layout_.is_count(id)) {
        // A count is small in samples to keep them short, so it is below other values by chance.
        if (!sheet_.guess(b + " <= " + a, {id}) && !layout_.is_count(other))
          sheet_.guess(a + " <= " + b, {id});
      }
    }
  }

  void guess_text(FieldId id) {
    Field& field = layout_.fields[id];
    const Seen& seen = field.seen;
    if (field.alphabet.empty()) sheet_.mark_guessed(id);
    if (field.alphabet.empty() && is_free(id) && !field.joined && !field.whole_line &&
        !seen.words.empty() && seen.words.size() <= kMostKeywords &&
        seen.count >= kUsesOfKeyword * seen.words.size() && seen.digit_strings == 0) {
      field.type = Field::Type::Word;
      field.words.assign(seen.words.begin(), seen.words.end());
      if (sheet_.holds()) return;
      field.type = Field::Type::String;
    }
    if (sheet_.lacks(id, Side::Upper)) guess_length(id);
    if (field.alphabet.empty()) guess_fixed_letters(id);
    if (!field.alphabet.empty() || !is_free(id)) return;
    if (most_items(sheet_, id) >= kTellingItems && !field.joined)
      sheet_.guess(field.name + " is distinct", {id});
    // Such as the start and the goal of a maze.
    for (const char letter : seen.letters.size() < kMostComparedFields && field.joined
                                 ? seen.letters
                                 : std::set<char>{}) {
      sheet_.guess(
          fmt::format("count({} = {}) = 1", field.name, to_text({Formula::Kind::Text, {letter}})),
          {id});
    }
  }

  /// Codes and times, such as "ID-42" and "09:30", have the same letter in some places.
  void guess_fixed_letters(FieldId id) {
    constexpr std::size_t kLongestCode = 20;
    const Field& field = layout_.fields[id];
    const Seen& seen = field.seen;
    if (field.array || seen.shortest != seen.longest || seen.longest > kLongestCode ||
        seen.words.size() < 2 || seen.letters.size() < kTellingLetters) {
      return;
    }
    const std::string first = *seen.words.begin();
    for (std::size_t at = 0; at < first.size(); ++at) {
      if (is_digit(first[at])) continue;  // Numbers of one size often start alike.
      const std::string letter = to_text({Formula::Kind::Text, {first[at]}});
      sheet_.guess(fmt::format("{}[{}] = {}", field.name, at + 1, letter), {id});
    }
  }

  /// Strings of one length that each use most of the letters, and none of them twice.
  bool guess_distinct_letters(FieldId id) {
    const Field text = layout_.fields[id];
    const Seen& seen = text.seen;
    const bool is_open = (is_free(id) && text.alphabet.empty()) || !sheet_.unread().empty();
    if (!is_open || text.array || text.whole_line || seen.count < 2 ||
        seen.shortest != seen.longest || seen.longest < kTellingLetters ||
        2 * seen.longest <= seen.letters.size()) {
      return false;
    }
    // Strings that all start alike are codes.
    if (seen.words.size() > 1 && seen.words.rbegin()->starts_with(seen.words.begin()->substr(0, 2)))
      return false;
    const Sheet before = sheet_;
    for (const Fact& fact : before.facts())
      if (contains(fact.text, before.measure(id))) sheet_.remove(fact.text);
    const Extent letters = layout_.extent(number(static_cast<long long>(seen.longest)));
    layout_.fields[id].array = letters;
    layout_.fields[id].joined = true;
    if (sheet_.guess(text.name + " is distinct", {id})) return true;
    sheet_ = before;
    return false;
  }

  void guess_length(FieldId id) {
    const Seen& seen = layout_.fields[id].seen;
    if (seen.longest < 2) return;
    std::vector<std::string> lengths;
    for (const char* form : {"{}", "{} - 1", "2*{}", "{} + 1"}) {
      for (const FieldId other : integers_before(layout_, id)) {
        lengths.push_back(sheet_.measure(id) + " = " +
                          fmt::format(fmt::runtime(form), name(other)));
      }
    }
    for (const FieldId other : layout_.values()) {
      const bool is_text = layout_.fields[other].type == Field::Type::String;
      if (other < id && is_text && seen.shortest < seen.longest)
        lengths.push_back(sheet_.measure(id) + " = " + sheet_.measure(other));
    }
    first_of(lengths, {id});
  }

  Sheet& sheet_;
  Layout& layout_;
  std::vector<FieldId> free_;
  DraftUse use_;
  std::set<FieldId> in_graph_;
};

/// The next power of ten. A number such as 3 or 99 is more likely the bound itself.
long double rounded_up(long double value) {
  constexpr long double kLargestPower = 1e18;
  long double power = 10;
  while (power < value && power < kLargestPower) power *= 10;
  return value <= kMostKindsOfQuery || value >= power - 1 ? value : power;
}

/// The end of the range that the cases show.
std::string end_seen(const Sheet& sheet, FieldId id, Side side, DraftUse use) {
  const Field& field = sheet.layout.fields[id];
  const Seen& seen = field.seen;
  if (seen.count == 0 || (side == Side::Lower && counts_tests(sheet, id))) return "1";
  if (field.type == Field::Type::String)
    return std::to_string(side == Side::Upper ? seen.longest : seen.shortest);
  if (field.type == Field::Type::BigInteger) {
    return side == Side::Upper ? fmt::format("10^{} - 1", seen.longest)
           : seen.least < 0    ? fmt::format("-10^{}", seen.longest)
           : seen.least == 0   ? "0"
                               : "1";
  }
  // Samples are made large enough to explain the problem. Few problems forbid two items, but many
  // forbid one.
  if (side == Side::Lower && use == DraftUse::Search && seen.least > 1 && sheet.layout.is_count(id))
    return "2";
  if (side == Side::Lower && seen.decimals == 0 && seen.least > 1 &&
      (use == DraftUse::Search || spans_powers_of_ten(seen)))
    return "1";
  long double end = side == Side::Upper ? seen.most : seen.least;
  if (use == DraftUse::Search && (seen.least < seen.most || seen.most > 0))
    end = side == Side::Upper ? rounded_up(end) : -rounded_up(-end);
  return fmt::format("{:.{}f}", end, seen.decimals);
}

/// "At most 100 letters" does not mean that a word may be empty.
void forbid_empty_text(Sheet& sheet, FieldId id) {
  const Field& field = sheet.layout.fields[id];
  if (field.type != Field::Type::String || field.joined) return;
  const std::string length = sheet.measure(id);
  const bool has_least = std::ranges::any_of(sheet.facts(), [&](const Fact& fact) {
    return contains_any(fact.text, {"= " + length, "< " + length, length + " =", length + " >"});
  });
  if (!has_least) sheet.add("1 <= " + length, "A word is not empty.");
}

void complete_bounds(Sheet& sheet, const std::vector<FieldId>& unstated, DraftUse use) {
  const std::vector<FieldId> ids = sheet.layout.values();
  const std::size_t earlier_facts = sheet.facts().size();
  // A value may take its bound from one that is read later, as l does in "l <= r <= n".
  for (const auto id : std::views::reverse(ids)) {
    const Field& field = sheet.layout.fields[id];
    // A guessed relation must not take a single number out of the range that the cases show.
    const bool keeps_range = field.is_number() && std::ranges::count(unstated, id) > 0 &&
                             (sheet.layout.is_count(id) || sheet.layout.extents_of(id).empty());
    const auto is_open = [&](Side side) {
      return keeps_range || (sheet.lacks(id, side) && !add_implied_bound(sheet, id, side));
    };
    const bool upper = is_open(Side::Upper);
    const bool lower = is_open(Side::Lower) || (upper && field.type == Field::Type::String);
    const std::string least = lower ? end_seen(sheet, id, Side::Lower, use) : "";
    const std::string most = upper ? end_seen(sheet, id, Side::Upper, use) : "";
    if (lower || upper) {
      sheet.guess(least == most ? sheet.measure(id) + " = " + most
                                : (lower ? least + " <= " : "") + sheet.measure(id) +
                                      (upper ? " <= " + most : ""),
                  {id});
    }
    forbid_empty_text(sheet, id);
    sheet.mark_bounded(id, Side::Lower);
    sheet.mark_bounded(id, Side::Upper);
  }
  sheet.reverse_facts_from(earlier_facts);
}

}  // namespace

void complete_from_cases(Sheet& sheet, DraftUse use) {
  const std::vector<FieldId> unstated =
      fields_where(sheet.layout, [&](FieldId id) { return !sheet.is_mentioned(id); });
  Guesser(sheet, unstated, use).guess();
  complete_bounds(sheet, unstated, use);
}

}  // namespace judge::describe
