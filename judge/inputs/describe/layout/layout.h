#pragma once
// What stands where in an input, while that is being worked out.

#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "inputs/describe/text/formula.h"

namespace judge::describe {

using FieldId = std::size_t;

/// What the cases have in one field.
struct Seen {
  /// More different words than this are not kept.
  static constexpr std::size_t kMostWords = 9;

  std::size_t count = 0;
  std::size_t integers = 0;  ///< That are plainly written and fit in 64 bits.
  std::size_t numbers = 0;   ///< Reals and integers of any length too.
  std::size_t digit_strings = 0;
  int decimals = 0;
  long double least = std::numeric_limits<long double>::infinity();
  long double most = -std::numeric_limits<long double>::infinity();
  std::size_t shortest = std::numeric_limits<std::size_t>::max();
  std::size_t longest = 0;
  /// Of an array, or of the lines that hold the field.
  std::size_t fewest_items = std::numeric_limits<std::size_t>::max();
  std::size_t most_items = 0;
  std::set<char> letters;
  std::set<std::string> words;

  void add(std::string_view token);
  /// Such values were not meant to start at the least of them.
  bool spans_powers_of_ten() const { return most >= 100 * least; }
};

/// How many items a list has.
struct Extent {
  std::optional<Formula> count;  ///< Of numbers and fields. Without one, as many as there are.
  long long first = 1;
  FieldId index = 0;
};

struct Field {
  enum class Type { Integer, BigInteger, Real, String, Word, Literal, Index };
  Type type = Type::Integer;
  std::string name;     ///< An index has none until it is used. A literal's is its text.
  std::string written;  ///< The statement's name without subscripts, or empty.
  std::string tag;      ///< The first word of its line, where lines are of several kinds.
  std::optional<Extent> array;
  bool joined = false;      ///< An array of characters with no spaces between them.
  bool whole_line = false;  ///< A string that may hold spaces.

  // From the passage that introduces it, if there is one.
  bool is_item = false;  ///< It is written with a subscript that varies.
  bool is_text = false;
  std::size_t sentence = 0;
  std::string about;  ///< Words by which a later sentence may speak of it.

  /// What its own sentence, and those about it that were not read, hint at.
  std::set<std::string> hints;

  Seen seen;
  std::string alphabet;            ///< Of a String, from the statement.
  std::vector<std::string> words;  ///< Of a Word.

  bool is_value() const { return type != Type::Literal && type != Type::Index; }
  bool is_number() const { return type <= Type::Real; }
};

struct Row {
  enum class Kind {
    Line,
    Repeat,
    Choice,  ///< A Repeat of lines that are each one of `body`, told by a literal.
  };
  Kind kind = Kind::Line;
  std::vector<FieldId> fields;
  Extent extent;
  std::vector<Row> body;
  FieldId tag = 0;  ///< An Index that stands for that literal.
};

void for_each_row(const std::vector<Row>& rows, const std::function<void(const Row&)>& visit);

struct Layout {
  std::vector<Field> fields;
  std::vector<Row> rows;
  /// Names that stand for the length of a string, and are not in the input themselves.
  std::map<std::string, Formula> lengths;
  bool is_stated = false;  ///< It follows the statement's passages.
  bool has_tests = false;  ///< The statement says that its first repeated block is the tests.
  std::vector<std::size_t> sentences;  ///< Those that it follows.

  FieldId add(Field field);
  Extent extent(std::optional<Formula> count);
  /// With the latest fields in place of its names, and `index` for one such as i.
  std::optional<Formula> with_fields(Formula formula, std::optional<FieldId> index = {}) const;
  /// Of a list whose subscripts run from `first` to `last`.
  std::optional<Extent> extent_between(const Formula& first, const Formula& last,
                                       std::optional<FieldId> index = {});
  void make_choice(Row& repeat);
  std::vector<Field> fields_from(FieldId first) const;
  /// The values, in the order of their first place in the input.
  std::vector<FieldId> values() const;
  /// The repeats around a field, outermost first, and last its line.
  std::vector<const Row*> path_to(FieldId id) const;
  /// Those of the repeats around a field, and of its own array.
  std::vector<Extent> extents_of(FieldId id) const;
  /// Whether the row is written `name[n][m]`.
  bool is_grid(const Row& row) const;
  bool is_count(FieldId id) const;
  /// Unless the statement tells: it stands alone before a block of several lines, which is all that
  /// follows.
  bool counts_tests(FieldId id) const;
  /// `wanted` as a name that input.spec allows and no field has.
  std::string free_name(std::string wanted) const;
  /// Gives an index a name, so that it is written.
  const std::string& name_index(FieldId id);

  std::string text_of(const Formula& formula) const;
  /// The layout's part of an input.spec.
  std::string text() const;
};

/// A layout whose last repeats are still open.
struct PartialLayout {
  Layout layout;
  int unfinished = 0;

  std::vector<Row>& growing_rows();
  /// The single values that a count at the growing end can use.
  std::vector<FieldId> visible_fields() const;
};

}  // namespace judge::describe
