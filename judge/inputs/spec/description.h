#pragma once
// A problem's input.spec, in the form that validating, generating and shrinking share. The notation
// is in docs/input-description.md.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inputs/spec/expression.h"

namespace judge::inputs {

/// The block that is the whole file.
inline constexpr Id kFile = 0;
/// How many items with no value in them, such as rows of length 0, one input may have.
inline constexpr std::size_t kMostEmptyItems = 1'000'000;

/// Both ends are included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;

  Wide size() const { return Wide{high} - low + 1; }
  std::int64_t nearest(Wide value) const {
    return static_cast<std::int64_t>(value < low ? low : value > high ? high : value);
  }
};

/// A line of the description, kept to be quoted.
struct Statement {
  int line = 0;  ///< Counted through all of Description::files.
  std::string text;
};

struct Bound {
  Expression limit;  ///< Uses only what is read before the variable.
  bool strict = false;
  Id statement = 0;
  bool implied = false;  ///< Not written, as "l <= n" in "l <= r <= n".
};

struct Condition {
  Expression holds;
  Id statement = 0;
};

enum class Role {
  Number,
  Symbol,  ///< One of `symbols`; its value is the index.
  Length,  ///< Of the string or the list with no count that follows. It is not in the input.
  // These are worked out, never chosen.
  Index,    ///< Counts the items of `block`.
  Sum,      ///< Of `term` over a list; or its product and so on, as `fold` says.
  Earlier,  ///< The value that the Sum in `term` had before this item.
  Word,     ///< A hash of a string, by which strings are told apart.
};

/// What a Length counts.
enum class Span {
  Word,        ///< The characters up to the next space.
  RestOfLine,  ///< The characters up to the end of the line.
  Words,       ///< The words that are left on the line.
  Lines,       ///< The items of its block, as in "1..9 lines:", that are left in the input.
};

struct Variable {
  std::string name;
  Role role = Role::Number;
  int decimals = 0;
  std::vector<std::string> symbols;
  Expression term;
  Op fold = Op::Add;

  // For a Length.
  Id measured = kFile;  ///< The block.
  Span span = Span::Word;
  int followed_by = 0;  ///< How many more words or lines come after that block.

  Id block = kFile;  ///< Where it is read.
  Id list = kFile;   ///< Its whole array, or else the repeated block around it.
  int order = 0;     ///< Grows along the layout.

  // What is checked when it has been read. A constraint belongs to the last variable in it.
  std::vector<Bound> lower;
  std::vector<Bound> upper;
  std::vector<Condition> conditions;
  std::vector<Id> rules;
  std::vector<Id> feeds;       ///< The sums and words to which it adds a term.
  std::vector<Id> adds_to;     ///< Pools.
  std::vector<Id> takes_from;  ///< Pools.
  bool remembered = false;     ///< Whether an Op::Element or Op::Digits refers to it.

  // Hints for the generator and the shrinker. Validity never depends on them.
  Range extent;           ///< About the least and the most that it, or a sum's term, can be.
  bool is_count = false;  ///< The length of some list depends on it.
  bool is_size = false;   ///< It is a count, or limits another variable.
  std::optional<Id> points_into;  ///< The n of "1 <= v <= n".
  std::optional<Id> chosen_from;  ///< The pool that it must be in.
  bool follows_previous = false;  ///< A condition compares it with the item before.
  bool is_chained = false;        ///< That condition asks for more than a different value.
  std::vector<Bound> floors;      ///< For the Word of a big integer: operands of Op::Order.
  std::vector<Bound> ceilings;
  std::vector<Expression> needs;  ///< For a later list to be possible, such as m >= n - 1.
};

struct Node {
  enum class Kind {
    Value,   ///< Of variable `id`.
    Repeat,  ///< Block `id`.
    Choice,  ///< A value of variable `id`, then the branch of that number.
    LineEnd,
  };
  Kind kind = Kind::LineEnd;
  Id id = 0;
  std::vector<std::vector<Node>> branches;
};

/// Something repeated: lines, one dimension of an array, or the characters of a string.
struct Block {
  Id parent = kFile;
  Expression first = constant(1);  ///< The index of the first item.
  Expression count = constant(1);
  Id index = 0;  ///< A variable.
  std::vector<Node> body;
  bool joined = false;       ///< Its items are characters, with no space between them.
  bool big_integer = false;  ///< Those characters are a number.
  std::optional<Id> word;    ///< The Word of the string that it is.
  int end = 0;               ///< The Variable::order at which it is over.

  std::vector<Id> sums;   ///< The variables that are complete when it ends.
  std::vector<Id> rules;  ///< Those whose list this is.
  std::vector<Id> remembered;
  std::vector<Id> pools;    ///< Those that start empty with it.
  std::vector<Id> earlier;  ///< The variables of Role::Earlier that each item updates.

  bool is_array() const { return body.size() == 1 && body[0].kind == Node::Kind::Value; }
};

/// A form that only a whole list can have.
enum class Pattern { None, Palindrome, Balanced, Symmetric, Convex, GeneralPosition };

/// What must hold of a list as a whole. Each of its rows is one value of every member.
struct Rule {
  std::vector<Id> members;
  Id list = kFile;
  Id statement = 0;

  bool distinct = false;
  int direction = 0;  ///< 1 when it never falls, -1 when it never rises.
  bool permutation = false;
  Pattern pattern = Pattern::None;

  bool graph = false;  ///< The rows are its edges.
  bool directed = false;
  bool simple = false;
  bool connected = false;
  bool acyclic = false;

  /// The vertices, or what is permuted.
  Expression first;
  Expression last;
};

/// The text of input.spec, or of a file that adds constraints to it.
struct DescriptionFile {
  std::string name;
  std::string text;
};

/// For inputs that are written in another notation than the lines that the layout describes.
struct Spelling {
  /// The lines that an input may stand for: at least one. Throws UserError for a broken input.
  std::function<std::vector<std::string>(std::string_view)> to_lines;
  std::function<std::string(std::string_view)> from_lines;
};

struct Description {
  struct File {
    std::string name;
    int lines_before = 0;
  };

  std::string name;  ///< Of its last file.
  std::vector<File> files;
  std::vector<Statement> statements;
  std::vector<Variable> variables;
  std::vector<Block> blocks;
  std::vector<Rule> rules;
  /// The variables that put their values into each pool. A pool is what "y is in x" looks at.
  std::vector<std::vector<Id>> pools;

  /// When set, every input that is read or written is in this notation.
  std::optional<Spelling> spelling;

  const File& file_of(int line) const;

  /// Whether block `inner` is `outer` or lies in it.
  bool is_within(Id inner, Id outer) const {
    while (inner != outer && inner != kFile) inner = blocks[inner].parent;
    return inner == outer;
  }
};

/// A mistake is a UserError that starts with "NAME:LINE:COLUMN: ".
Description parse_description(std::string_view text, const std::string& name);
/// The files after the first hold further constraints. They may repeat its lines.
Description parse_description(std::span<const DescriptionFile> files);

inline constexpr std::size_t kLargestDescription = std::size_t{32} * 1024;

Description read_description(const std::string& path);
Description read_description(std::span<const std::string> paths);

}  // namespace judge::inputs
