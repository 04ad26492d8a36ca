// The one table of conditions that the cases may suggest, each with its confidence.

#include "inputs/describe/conditions/stages.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

/// A shorter list has any property by chance.
constexpr std::size_t kTellingItems = 3;
/// Fewer different letters or values than this share any property by chance.
constexpr std::size_t kTellingValues = 6;
/// A search demands an order only when so many values show it.
constexpr std::size_t kConvincingValues = 12;
/// Each condition that is tried costs a reading of all examples.
constexpr std::size_t kMostComparedFields = 6;
/// A value that never passes this is more often a kind of query than a quantity.
constexpr long double kSmallValue = 3;
/// Smaller numbers are often prime by chance.
constexpr long double kTellingPrime = 90;
constexpr std::size_t kLongestCode = 20;

/// Where a condition may apply: to a field $a, and perhaps to another one, $b.
struct Site {
  const Sheet* sheet = nullptr;
  FieldId id = 0;
  FieldId other = id;
  std::map<std::string, Formula> marks;  ///< What else the condition may speak of.

  const Layout& layout() const { return sheet->layout; }
  const Field& field() const { return layout().fields[id]; }
  const Seen& seen() const { return field().seen; }
  std::size_t items() const { return most_items(*sheet, id); }
  bool is_free() const { return !sheet->is_stated(id); }
  bool is_guessed() const { return sheet->is_guessed(id); }
  bool is_count() const { return layout().is_count(id); }
  bool is_list() const { return items() > 1 && !is_count(); }
  bool is_whole_list() const { return is_list() && field().tag.empty(); }
  bool is_hinted(const std::string& hint) const { return field().hints.contains(hint); }
  /// The lists around it. A file's tests are none.
  std::size_t depth() const {
    return std::max<std::size_t>(layout().extents_of(id).size(), layout().has_tests) -
           layout().has_tests;
  }
  bool is_convincing() const { return seen().count >= kConvincingValues; }
  bool has_peer() const {
    return !field().array && layout().extents_of(other).size() == layout().extents_of(id).size();
  }
  /// A count is small in samples to keep them short, so it is below other values by chance.
  bool is_alike() const { return has_peer() && is_count() == layout().is_count(other); }
  bool follows_peer() const { return is_free() && has_peer() && items() > 1 && other + 1 == id; }
  bool is_single() const { return is_free() && has_peer() && items() < 2 && !is_count(); }
  bool has_fact(Formula::Kind kind, FieldId with) const {
    return std::ranges::any_of(sheet->facts(), [&](const Fact& fact) {
      return fact.formula.kind == kind && fact.formula.has_field(id) &&
             fact.formula.has_field(with);
    });
  }
  bool has_rule() const { return has_fact(Formula::Kind::Rule, id); }
  bool is_plain_list() const {
    return is_free() && is_list() && items() >= kTellingItems && !has_rule();
  }
  bool has_one_item_less() const { return marks.contains("$n") && marks.at("$n").is_call("-"); }
  bool may_point() const {
    return is_free() && !has_peer() && seen().least >= -1 && sheet->lacks(id, Side::Upper);
  }
  bool is_ranged() const { return is_guessed() && !counts_tests(*sheet, id); }
  bool is_open_text() const {
    return field().type == Field::Type::String && field().alphabet.empty();
  }

  Site with(const std::string& mark, Formula value) const {
    Site site = *this;
    site.marks[mark] = std::move(value);
    return site;
  }
};
using Sites = std::vector<Site>;

/// Each field that occurs in the cases. $n is the length of its list, $l and $h are the least and
/// the most of its values, and $m is what its bounds are said of.
Sites sites_of(const Sheet& sheet, const FieldTest& suits) {
  Sites sites;
  for (const FieldId id : fields_where(sheet.layout, suits)) {
    const Field& field = sheet.layout.fields[id];
    if (field.seen.count == 0) continue;
    auto& marks = sites.emplace_back(Site{&sheet, id}).marks;
    marks["$m"] = sheet.measure(id);
    const std::vector<Extent> extents = sheet.layout.extents_of(id);
    if (!extents.empty() && extents.back().count) marks["$n"] = *extents.back().count;
    if (sites.back().depth() == 2 && extents.end()[-2].count)
      marks["$r"] = *extents.end()[-2].count;
    if (field.type != Field::Type::Integer) continue;
    marks["$l"] = number(static_cast<long long>(field.seen.least));
    marks["$h"] = number(static_cast<long long>(field.seen.most));
  }
  return sites;
}

Sites integers(const Sheet& sheet) {
  return sites_of(sheet,
                  [&](FieldId id) { return sheet.layout.fields[id].type == Field::Type::Integer; });
}

Sites texts(const Sheet& sheet) {
  return sites_of(sheet, [&](FieldId id) { return !sheet.layout.fields[id].is_number(); });
}

/// Each of the sites `From`, with each of the fields `Others` as $b, and its measure as $o.
template <auto From, auto Others>
Sites pairs(const Sheet& sheet) {
  Sites sites;
  for (const Site& site : From(sheet)) {
    for (const FieldId other : Others(site))
      sites.emplace_back(site.with("$o", sheet.measure(other))).other = other;
  }
  return sites;
}

std::vector<FieldId> earlier_integers(const Site& site) {
  std::vector<FieldId> ids = integers_before(site.layout(), site.id);
  std::erase_if(ids, [&](FieldId id) { return counts_tests(*site.sheet, id); });
  ids.resize(std::min(ids.size(), kMostComparedFields));
  return ids;
}

std::vector<FieldId> earlier_texts(const Site& site) {
  return fields_where(site.layout(), [&](FieldId id) {
    return id < site.id && site.layout().fields[id].type == site.field().type;
  });
}

std::vector<FieldId> other_queries(const Site& site) {
  return fields_where(site.layout(), [&](FieldId id) {
    const std::string& tag = site.layout().fields[id].tag;
    return !tag.empty() && !site.field().tag.empty() && tag != site.field().tag;
  });
}

/// Of the counted lists around it that are as long as its values are large.
std::vector<FieldId> indices(const Site& site) {
  std::vector<FieldId> ids;
  for (const Extent& extent : site.layout().extents_of(site.id)) {
    if (extent.count && site.seen().most <= site.layout().fields[extent.index].seen.most_items)
      ids.push_back(extent.index);
  }
  return ids;
}

/// The first value of its line, if both are single values.
std::vector<FieldId> line_start(const Site& site) {
  const FieldId first = site.layout().path_to(site.id).back()->fields[0];
  const Field& field = site.layout().fields[first];
  if (first == site.id || field.type != Field::Type::Integer || field.array || site.field().array)
    return {};
  return {first};
}

/// That first value may be the kind of a query. $k is each value that it has.
Sites query_values(const Sheet& sheet) {
  Sites sites;
  for (const Site& site : pairs<integers, line_start>(sheet)) {
    const Seen& kind = sheet.layout.fields[site.other].seen;
    if (kind.least < 0 || kind.most > kSmallValue || kind.count <= kind.words.size()) continue;
    for (const std::string& value : kind.words) sites.push_back(site.with("$k", {.text = value}));
  }
  return sites;
}

/// The same for that first value itself.
Sites query_kinds(const Sheet& sheet) {
  Sites sites = query_values(sheet);
  for (Site& site : sites) site.id = site.other;
  return sites;
}

/// The vertices are $f..$v.
Sites edges(const Sheet& sheet) {
  Sites sites;
  for (const Edges& each : possible_edges(sheet.layout)) {
    const Formula last = form(each.from_zero ? "$1 - 1" : "$1", {field_formula(each.vertices)});
    for (const Site& site : sites_of(sheet, [&](FieldId id) { return id == each.from; }))
      sites.emplace_back(site.with("$f", number(each.from_zero ? 0 : 1)).with("$v", last)).other =
          each.to;
  }
  return sites;
}

/// $c is each letter that may have a role of its own, as the start of a maze does.
Sites letters(const Sheet& sheet) {
  Sites sites;
  for (const Site& site : texts(sheet)) {
    for (const char letter : site.seen().letters) {
      if (site.field().type == Field::Type::String &&
          (site.seen().letters.size() < kTellingValues ||
           std::isalnum(static_cast<unsigned char>(letter)) == 0))
        sites.push_back(site.with("$c", literal({letter})));
    }
  }
  return sites;
}

/// Codes and times, such as "ID-42" and "09:30", have the same letter $c in some places $p.
Sites places_in_codes(const Sheet& sheet) {
  Sites sites;
  for (const Site& site : texts(sheet)) {
    const Seen& seen = site.seen();
    if (site.field().array || seen.shortest != seen.longest || seen.longest > kLongestCode ||
        seen.words.size() < 2 || seen.letters.size() < kTellingValues)
      continue;
    for (long long place = 1; const char letter : *seen.words.begin()) {
      // Numbers of one size often start alike.
      if (!is_digit(letter))
        sites.push_back(site.with("$c", literal({letter})).with("$p", number(place)));
      ++place;
    }
  }
  return sites;
}

/// Each field of each later kind $c of query, its first word included. $k is the kind of a line,
/// and $f the first kind, which may add what the others need.
Sites later_queries(const Sheet& sheet) {
  Sites sites;
  for_each_row(sheet.layout.rows, [&](const Row& row) {
    const auto tag = [&](const Row& line) {
      return literal(sheet.layout.fields[line.fields[0]].name);
    };
    for (std::size_t i = 1; row.kind == Row::Kind::Choice && i < row.body.size(); ++i) {
      for (const FieldId id : row.body[i].fields)
        sites.push_back(
            {&sheet,
             id,
             id,
             {{"$k", field_formula(row.tag)}, {"$f", tag(row.body[0])}, {"$c", tag(row.body[i])}}});
    }
  });
  return sites;
}

struct CandidateRow {
  Confidence confidence;
  Sites (*sites)(const Sheet&);
  const char* forms;  ///< Parted by ";". The first that holds is taken.
  bool (*applies)(const Site&);
  /// A result of [hints]. Where the statement has it, a guess counts as stated, and a habit as
  /// a guess.
  const char* hint = "";
};

constexpr auto kEarlier = pairs<integers, earlier_integers>;
constexpr const char* kOrders =
    "$a is strictly increasing; $a is non-decreasing; $a is strictly decreasing";
using enum Confidence;
using At = const Site&;

/// An earlier condition can make a later one needless or impossible, so the likeliest come first.
// clang-format off
constexpr CandidateRow kCandidates[] = {
  {Usual, edges, "($a, $b) is a tree on $f..$v; ($a, $b) is a simple connected graph on $f..$v;"
                 "($a, $b) is a simple graph on $f..$v; ($a, $b) is a simple directed graph on $f..$v",
   [](At s) { return s.is_free() && !s.sheet->is_stated(s.other) && s.items() > 1 && !s.has_rule(); }},
  // Statements often tell of n - 1 roads, and leave it to the story that they form a tree.
  {Usual, edges, "($a, $b) is a tree on $f..$v",
   [](At s) { return s.has_one_item_less() && s.items() > 1 && !s.has_rule(); }},
  // A list of parents.
  {Usual, pairs<integers, indices>, "$a < $b; $a <= $b", [](At s) {
     return s.is_plain_list() && s.field().array && s.has_one_item_less() && s.seen().most >= kTellingItems; }},
  {Usual, integers, "$a is a permutation of 1..$n; $a is a permutation of 0..$n-1", [](At s) { return s.is_plain_list(); }},
  {Usual, integers, kOrders, [](At s) { return s.is_plain_list() && s.is_convincing(); }},
  {Usual, kEarlier, "0 <= $a < $b; 0 <= $a <= $b", [](At s) { return s.seen().least == 0 && s.may_point(); }},
  {Usual, kEarlier, "1 <= $a <= $b; $l <= $a <= $b", [](At s) { return s.may_point(); }},
  // A small value, such as the kind of a query, stays below n by chance.
  {Usual, kEarlier, "$a <= $h", [](At s) {
     return s.is_free() && !s.has_peer() && s.has_fact(Formula::Kind::Chain, s.other) &&
            2 * s.seen().most <= s.layout().fields[s.other].seen.most; }},
  {Usual, kEarlier, "$b < $a; $b <= $a; $b != $a", [](At s) { return s.follows_peer() && s.is_convincing(); }},
  {Usual, kEarlier, "$a <= $b", [](At s) { return s.is_single() && s.is_convincing(); }},
  {Usual, kEarlier, "$b <= $a", [](At s) { return s.is_single() && s.is_convincing() && s.is_alike(); }},
  // -1 stands for "none" among values that start at 1.
  {Usual, integers, "$a != 0", [](At s) { return s.is_free() && s.seen().least == -1 && s.seen().most > 1; }},
  {Usual, integers, "$a is prime", [](At s) {
     return s.is_free() && s.seen().most >= kTellingPrime && s.seen().least < s.seen().most && !s.is_count(); }},
  {Usual, pairs<texts, earlier_integers>, "$m = $b; $m = $b - 1; $m = 2*$b; $m = $b + 1",
   [](At s) { return s.seen().longest > 1 && s.sheet->lacks(s.id, Side::Upper); }, "own length"},
  {Usual, pairs<texts, earlier_texts>, "$m = $o",
   [](At s) { return s.seen().shortest < s.seen().longest && s.sheet->lacks(s.id, Side::Upper); }},
  {Usual, places_in_codes, "$a[$p] = $c", [](At s) { return s.is_open_text(); }},
  {Usual, texts, "$a is distinct", [](At s) { return s.is_open_text() && s.is_plain_list() && !s.field().joined; }},
  {Usual, letters, "count($a = $c) = 1", [](At s) { return s.is_open_text() && s.is_free() && s.field().joined; }},

  {Shown, integers, kOrders, [](At s) { return s.is_plain_list(); }},
  {Shown, integers, "$a is distinct", [](At s) { return s.is_plain_list(); }},
  {Shown, pairs<integers, line_start>, "($b, $a) are distinct", [](At s) { return s.is_plain_list() && s.follows_peer(); }},
  {Shown, kEarlier, "$b < $a; $b <= $a; $b != $a", [](At s) { return s.follows_peer(); }},
  {Shown, kEarlier, "$a <= $b", [](At s) { return s.is_single(); }},
  {Shown, kEarlier, "$b <= $a", [](At s) { return s.is_single() && s.is_alike(); }},

  {Habit, integers, "$a != 0", [](At s) { return s.seen().least < 0; }},
  {Habit, integers, "$l <= $a", [](At s) { return s.is_ranged() && !s.is_count() && !s.seen().spans_powers_of_ten(); }},
  {Habit, integers, "3 <= $a", [](At s) { return s.is_ranged() && !s.is_count() && s.seen().spans_powers_of_ten() && s.items() == 0; }},
  {Habit, integers, "2 <= $a; $l <= $a", [](At s) { return s.is_ranged() && !s.is_count() && s.seen().spans_powers_of_ten(); }},
  {Habit, integers, "$a <= $h", [](At s) { return s.is_ranged(); }},
  {Habit, integers, "$a % 2 = 0; $a % 2 = 1",
   [](At s) { return s.is_ranged() && s.seen().words.size() >= (s.is_count() ? kTellingItems : kTellingValues); }},
  // A statement gives an order as a formula, which is read. So only a guessed value has one here.
  {Habit, kEarlier, "$a < $b; $a <= $b", [](At s) { return s.is_guessed() && (s.is_alike() || !s.has_peer() || !s.is_count()); }},
  {Habit, kEarlier, "$b < $a; $b <= $a", [](At s) { return s.is_guessed() && s.is_alike(); }},
  {Habit, kEarlier, "$b < $a; $a < $b; $b != $a", [](At s) { return s.is_guessed() && s.is_alike(); }},
  {Habit, kEarlier, "$b != $a", [](At s) { return !s.is_guessed() && s.is_alike(); }, "distinct"},
  {Habit, integers, "sum($a) >= 1", [](At s) { return s.is_list() && s.seen().least == 0; }, "some"},
  {Habit, integers, "$a is strictly increasing; $a is non-decreasing", [](At s) { return s.is_whole_list(); }, "order"},
  {Habit, integers, "$a is distinct; $a[i] != $a[i+1]", [](At s) { return s.is_whole_list(); }, "distinct"},
  {Habit, integers, "occurrences($a) <= 2", [](At s) { return s.is_whole_list() && s.is_hinted("twice"); }, "twice"},
  {Habit, integers, "$a is symmetric", [](At s) { return s.marks.contains("$r") && s.items() >= kTellingItems; }, "mirror"},
  {Habit, integers, "$a is a power of 2", [](At s) { return s.is_ranged() && s.seen().words.size() >= kTellingItems; }},
  {Habit, pairs<integers, line_start>, "($b, $a) is a convex polygon; ($a, $b) is a convex polygon",
   [](At s) { return s.items() > kTellingItems && s.other + 1 == s.id; }, "convex"},
  {Habit, query_kinds, "count($a = $k) >= 1", [](At s) { return s.is_list() && s.is_hinted("some"); }, "some"},
  {Habit, integers, "$a[1] = 0; $a[1] = 1", [](At s) { return s.is_list() && (s.is_guessed() || s.is_hinted("ends")) && s.field().array; }, "ends"},
  {Habit, pairs<integers, indices>, "$a < $b; $a <= $b; $a != $b",
   [](At s) { return s.is_list() && s.is_guessed() && s.field().tag.empty(); }},
  {Habit, kEarlier, "sum($a) = $b; sum($a) <= $b",
   [](At s) { return s.is_list() && s.is_guessed() && s.seen().least >= 0 && !s.layout().is_count(s.other); }},
  {Habit, pairs<integers, other_queries>, "$a is taken from $b; $a is in $b", nullptr, "present"},
  {Habit, pairs<integers, line_start>, "$b + $a >= 1",
   [](At s) { return s.seen().least == 0 && s.layout().fields[s.other].seen.least == 0; }},
  {Habit, pairs<integers, line_start>, "($b, $a) are distinct", [](At s) { return s.items() > 1 && s.other + 1 == s.id; }, "distinct"},
  {Habit, query_values, "$b != $k or $a = 0; $b != $k or $a > 0", [](At s) { return s.items() > 1 && s.seen().least == 0; }},
  {Habit, texts, "$a is distinct", [](At s) { return !s.field().joined && s.items() > 1; }, "distinct"},
  {Habit, pairs<texts, earlier_texts>, "$b != $a", nullptr, "distinct"},
  {Habit, texts, "$a is balanced; $a is symmetric; $a is a palindrome", [](At s) { return s.seen().longest > kTellingItems; }, "mirror"},
  {Habit, texts, "occurrences($a) <= 1; occurrences($a) <= 2", [](At s) { return s.is_hinted("twice"); }, "twice"},
  {Habit, pairs<texts, earlier_texts>, "$m <= $o; $o <= $m", [](At s) { return s.is_guessed(); }},
  {Habit, letters, "count($a = $c) = 1; count($a = $c) = 2", nullptr, "exactly"},
  {Habit, letters, "count($a = $c) >= 1", nullptr, "some"},
  {Habit, letters, "$a[1] = $c", [](At s) { return s.depth() == (s.field().joined ? 1 : 0); }, "ends"},
  {Habit, letters, "$a[1][1] = $c", [](At s) { return s.field().joined && s.marks.contains("$r"); }, "ends"},
  {Habit, letters, "$a[$r][$n] = $c", [](At s) { return s.field().joined; }, "ends"},
  // One kind of query may need what another has added, as a pop needs a push.
  {Habit, later_queries, "$k != $c or earlier($k = $c) < earlier($k = $f); $k != $c or earlier($k = $f) > 0",
   [](At s) { return !s.field().is_value(); }, "present"},
  {Habit, later_queries, "$a <= earlier($k = $f)", [](At s) { return s.field().type == Field::Type::Integer; }},
};
// clang-format on

bool try_candidate(Sheet& sheet, const Site& site, Formula formula, Confidence stage,
                   Confidence confidence) {
  const Site whole = site.with("$a", field_formula(site.id)).with("$b", field_formula(site.other));
  for (const auto& [mark, value] : whole.marks) formula = filled(std::move(formula), mark, value);
  const std::size_t known = sheet.facts().size();
  if (!sheet.add({formula, confidence})) return false;
  if (stage < Usual && sheet.facts().size() > known && !sheet.generates()) {
    sheet.remove(formula);
    return false;
  }
  if (confidence == Habit || confidence == Stated) return true;
  sheet.mark_guessed(site.id);
  if (formula.kind == Formula::Kind::Rule) sheet.mark_guessed(site.other);
  return true;
}

}  // namespace

void add_candidates(Sheet& sheet, Confidence stage) {
  for (const CandidateRow& row : kCandidates) {
    if (row.confidence != stage && (stage != Shown || row.confidence != Habit || *row.hint == 0))
      continue;
    for (const Site& site : row.sites(sheet)) {
      const bool is_hinted =
          sheet.layout.fields[stage == Usual ? site.other : site.id].hints.contains(row.hint);
      if ((row.confidence != stage && !is_hinted) || (row.applies != nullptr && !row.applies(site)))
        continue;
      const Confidence confidence = !is_hinted ? stage : stage == Usual ? Stated : Usual;
      const std::string forms = replace_all(row.forms, ";", "\n");
      for (const std::string_view line : split_lines(forms)) {
        if (try_candidate(sheet, site, form(trim(line)), stage, confidence)) break;
      }
    }
  }
}

}  // namespace judge::describe
