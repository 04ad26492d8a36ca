#include "inputs/describe/conditions/habits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/conditions/guesses.h"
#include "inputs/describe/conditions/lists.h"
#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

// Fewer different values than this are all even or all odd by chance.
constexpr std::size_t kTellingValues = 6;
constexpr std::size_t kTellingCounts = 3;
/// A problem seldom asks for more of a single number, or of a kind of query.
constexpr long double kSmallValue = 3;
/// In a larger alphabet, no letter has a role of its own.
constexpr std::size_t kMostLettersWithRoles = 5;
/// Each habit that is tried costs a reading of all examples.
constexpr std::size_t kMostRelatedFields = 5;

class HabitFinder {
 public:
  explicit HabitFinder(Sheet sheet)
      : sheet_(std::move(sheet)),
        layout_(sheet_.layout),
        integers_(fields_where(
            layout_, [&](FieldId id) { return field(id).type == Field::Type::Integer; })) {}

  /// An earlier habit can make a later one impossible, so the likeliest kinds come first.
  const Sheet& find() {
    for (const auto kind : {&HabitFinder::of_range, &HabitFinder::of_pairs, &HabitFinder::of_list,
                            &HabitFinder::of_query, &HabitFinder::of_line}) {
      for (const FieldId id : integers_) (this->*kind)(id);
    }
    for (const FieldId id : layout_.values()) {
      if (!field(id).is_number()) of_texts(id);
      if (field(id).type == Field::Type::String) of_letters(id);
    }
    for (Row& row : layout_.rows) of_kinds(row);
    return sheet_;
  }

 private:
  const Field& field(FieldId id) const { return layout_.fields[id]; }

  /// Keeps the first of the forms that holds, with `names` in place of {0}, {1} and so on.
  template <typename... Text>
  bool keep(std::initializer_list<const char*> forms, const Text&... names) {
    return std::ranges::any_of(forms, [&](const char* form) {
      const std::string line = fmt::format(fmt::runtime(form), names...);
      const std::size_t before = sheet_.facts().size();
      if (!sheet_.add(line, "")) return false;
      if (sheet_.facts().size() == before || sheet_.generates()) return true;
      sheet_.remove(line);
      return false;
    });
  }

  /// The nearest integers that have one value for each value of `id`.
  std::vector<FieldId> related_to(FieldId id) const {
    std::vector<FieldId> others = integers_before(layout_, id);
    std::erase_if(others, [&](FieldId other) { return counts_tests(sheet_, other); });
    if (others.size() > kMostRelatedFields)
      others.erase(others.begin(), others.end() - kMostRelatedFields);
    return others;
  }

  void of_range(FieldId id) {
    const std::string& name = field(id).name;
    const Seen& seen = field(id).seen;
    if (seen.least < 0) keep({"{} != 0"}, name);
    if (!sheet_.is_guessed(id) || seen.count == 0 || counts_tests(sheet_, id)) return;
    const bool is_count = layout_.is_count(id);
    const long double small = most_items(sheet_, id) > 0 ? 2 : kSmallValue;
    const long double least = spans_powers_of_ten(seen) ? std::min(seen.least, small) : seen.least;
    if (!is_count) keep({"{:.0f} <= {}"}, least, name);
    keep({"{} <= {:.0f}"}, name, seen.most);
    if (seen.words.size() >= (is_count ? kTellingCounts : kTellingValues))
      keep({"{} % 2 = 0", "{} % 2 = 1"}, name);
  }

  /// A statement gives an order as a formula, which is read. So only a guessed value has one here.
  void of_pairs(FieldId id) {
    const std::string& name = field(id).name;
    for (const FieldId other : related_to(id)) {
      const std::string& before = field(other).name;
      const bool are_peers = layout_.extents_of(other).size() == layout_.extents_of(id).size();
      const bool are_alike = are_peers && layout_.is_count(id) == layout_.is_count(other);
      // A count is small in samples to keep them short, so it is below other values by chance.
      if (sheet_.is_guessed(id) && (are_alike || !are_peers || !layout_.is_count(id)) &&
          keep({"{0} < {1}", "{0} <= {1}"}, name, before)) {
        continue;
      }
      if (!are_alike) continue;
      if (!sheet_.is_guessed(id) || !keep({"{1} < {0}", "{1} <= {0}"}, name, before))
        keep({"{} != {}"}, before, name);
    }
  }

  void of_list(FieldId id) {
    if (layout_.is_count(id) || most_items(sheet_, id) < 2) return;
    const std::string& name = field(id).name;
    if (field(id).seen.least == 0) keep({"sum({}) >= 1"}, name);
    if (!field(id).tag.empty()) return;
    keep({"{0} is strictly increasing", "{0} is non-decreasing", "{0} is distinct",
          "{0}[i] != {0}[i+1]"},
         name);
    if (!sheet_.is_guessed(id)) return;
    if (field(id).array) keep({"{0}[1] = 0", "{0}[1] = 1"}, name);
    for (const Extent& extent : layout_.extents_of(id)) {
      if (extent.count && field(id).seen.most <= field(extent.index).seen.most_items)
        of_index(name, layout_.fields[extent.index].name);
    }
    for (const FieldId other : related_to(id)) {
      if (!layout_.is_count(other) && field(id).seen.least >= 0)
        keep({"sum({0}) = {1}", "sum({0}) <= {1}"}, name, field(other).name);
    }
  }

  void of_index(const std::string& name, std::string& index) {
    const std::string before = index;
    // Naming it i would change the meaning of "a[i] != a[i+1]".
    if (index.empty()) index = layout_.free_name("index");
    if (!keep({"{0} < {1}", "{0} <= {1}", "{0} != {1}"}, name, index)) index = before;
  }

  /// A query may name what an earlier one of another kind has added.
  void of_query(FieldId id) {
    for (const FieldId other : integers_) {
      if (field(id).tag.empty() || field(other).tag.empty() || field(other).tag == field(id).tag)
        continue;
      keep({"{0} is taken from {1}", "{0} is in {1}"}, field(id).name, field(other).name);
    }
  }

  /// What holds of the single values on a line together. `id` is the first of them.
  void of_line(FieldId id) {
    std::vector<FieldId> line = layout_.path_to(id).back()->fields;
    std::erase_if(line, [&](FieldId each) {
      return field(each).type != Field::Type::Integer || field(each).array;
    });
    if (line.size() < 2 || line[0] != id) return;
    const auto names = transformed(line, [&](FieldId each) { return field(each).name; });
    const auto has_zero = [&](FieldId each) { return field(each).seen.least == 0; };
    if (std::ranges::all_of(line, has_zero)) keep({"{} >= 1"}, join(names, " + "));
    if (most_items(sheet_, id) < 2) return;
    keep({"({}, {}) are distinct"}, names[0], names[1]);
    // The first value may be the kind of a query, which decides whether the others are used.
    const Seen& kind = field(id).seen;
    if (kind.least < 0 || kind.most > kSmallValue || kind.count <= kind.words.size()) return;
    for (const std::string& value : kind.words) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (has_zero(line[i]))
          keep({"{0} != {1} or {2} = 0", "{0} != {1} or {2} > 0"}, names[0], value, names[i]);
      }
    }
  }

  void of_texts(FieldId id) {
    if (!field(id).joined && most_items(sheet_, id) > 1) keep({"{} is distinct"}, field(id).name);
    for (const FieldId other : layout_.values()) {
      if (other >= id || field(other).type != field(id).type) continue;
      keep({"{} != {}"}, field(other).name, field(id).name);
      if (sheet_.is_guessed(id))
        keep({"{0} <= {1}", "{1} <= {0}"}, sheet_.measure(id), sheet_.measure(other));
    }
  }

  void of_letters(FieldId id) {
    const Field& text = field(id);
    const bool is_grid = text.joined && layout_.extents_of(id).size() == 2;
    const bool is_single_word = layout_.extents_of(id).size() == (text.joined ? 1 : 0);
    for (const char each : text.seen.letters) {
      const std::string letter = to_text({Formula::Kind::Text, {each}});
      if (text.seen.letters.size() > kMostLettersWithRoles && std::isalnum(each) != 0) continue;
      keep({"count({0} = {1}) = 1", "count({0} = {1}) = 2", "count({0} = {1}) >= 1"}, text.name,
           letter);
      if (is_single_word) keep({"{}[1] = {}"}, text.name, letter);
      if (!is_grid) continue;
      const std::vector<Extent> sides = layout_.extents_of(id);
      keep({"{}[1][1] = {}"}, text.name, letter);
      if (sides[0].count && sides[1].count)
        keep({"{}[{}][{}] = {}"}, text.name, layout_.text_of(*sides[0].count),
             layout_.text_of(*sides[1].count), letter);
    }
  }

  /// One kind of query may need what another has added, as a pop needs a push.
  void of_kinds(Row& row) {
    if (row.kind != Row::Kind::Choice) {
      for (Row& inner : row.body) of_kinds(inner);
      return;
    }
    if (row.kind_name.empty()) row.kind_name = layout_.free_name("kind");
    const auto kinds = transformed(row.body, [&](const Row& line) {
      return to_text({Formula::Kind::Text, field(line.fields[0]).name});
    });
    for (std::size_t i = 1; i < kinds.size(); ++i) {
      keep({"{0} != {1} or earlier({0} = {1}) < earlier({0} = {2})",
            "{0} != {1} or earlier({0} = {2}) > 0"},
           row.kind_name, kinds[i], kinds[0]);
      for (const FieldId id : row.body[i].fields) {
        if (field(id).type == Field::Type::Integer)
          keep({"{} <= earlier({} = {})"}, field(id).name, row.kind_name, kinds[0]);
      }
    }
  }

  Sheet sheet_;
  Layout& layout_;
  std::vector<FieldId> integers_;
};

}  // namespace

std::vector<std::string> find_habits(Sheet& sheet) {
  HabitFinder finder(sheet);
  const Sheet& narrow = finder.find();
  sheet.layout = narrow.layout;
  std::vector<std::string> habits;
  for (const Fact& fact : std::span(narrow.facts()).subspan(sheet.facts().size()))
    habits.push_back(fact.text);
  return habits;
}

}  // namespace judge::describe
