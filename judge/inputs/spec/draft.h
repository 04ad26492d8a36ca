#pragma once
// A description while it is being parsed, and the stages that complete it. Each stage throws
// Mistake.

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "inputs/spec/description.h"
#include "inputs/spec/tokens.h"

namespace judge::inputs {

/// What a line such as `s is a string of "a-z"` says. Without one, a name is an integer.
struct Type {
  enum class Kind { Number, Word, Character, String };
  Kind kind = Kind::Number;
  int decimals = 0;
  std::vector<std::string> symbols;
  bool big_integer = false;  ///< A String that is a number.
  Id statement = 0;
  Token name;
};

struct Declaration {
  Id variable = 0;  ///< For a string, its characters.
  std::optional<Id> length;
  std::optional<Id> word;
  std::optional<Id> count;  ///< Of an array such as a[1..9].
  std::vector<Id> dimensions;
  std::vector<Node> nodes;
};

struct Draft {
  Description description;
  std::map<std::string, Type> types;
  std::map<std::string, Declaration> names;
  std::vector<Token> places;  ///< Where each variable is introduced.
  /// For each variable of a "one of", those of its line that always come before it.
  std::map<Id, std::set<Id>> companions;
  std::size_t big_digits = 0;  ///< In all the constants that big integers are compared with.

  Variable& operator[](Id id) { return description.variables[id]; }
  const Variable& operator[](Id id) const { return description.variables[id]; }
  Block& block(Id id) { return description.blocks[id]; }

  Id add(Variable variable, const Token& place);
  Id add_statement(const Line& line);
  const Declaration& find(const Token& name) const;
  Expression refer(Id id) const;
  /// The value that `id` has in item `item`, from 0, of its block.
  Expression refer_to_item(Id id, Expression item);

  /// Of the variables in `formula`, the one that is read last.
  std::optional<Id> last_of(const Expression& formula) const;
  /// Whether `other` has exactly one value when `id` is read.
  bool sees(Id id, Id other) const;
  bool sees(Id id, const Expression& formula) const;
  /// Returns last_of(formula), once sure that it sees the rest. A list of the same length as its
  /// own is taken item by item.
  Id anchor(Expression& formula, const Token& place);
};

/// Returns false, having read nothing, when the line is a fact of another kind.
bool read_type(Draft& draft, Line& line);
void read_layout(Draft& draft, std::span<Line> lines);
/// `a is sorted`
void read_rule(Draft& draft, Line& line);
enum class Membership { In, NotIn, TakenFrom };
/// `y is in x`
void add_membership(Draft& draft, const Token& subject, Membership kind,
                    std::span<const Token> lists, Id statement);
/// `occurrences(a)`: how often the item's value is in its list, up to and with that item.
Expression occurrences_of(Draft& draft, const Token& name);
/// `a, b are disjoint`
void add_disjoint(Draft& draft, std::span<const Token> lists, Id statement);
/// `1 <= n <= 100`
void read_constraint(Draft& draft, Line& line);
/// Adds the bounds that follow from others.
void derive_bounds(Draft& draft);
/// Does that, refuses a number that still lacks a bound, and fills in the hints.
void complete(Draft& draft);

// For a program that writes a description, and tries one line after the other. Inputs can be
// validated by a draft that is not complete.

/// Reads further lines. The first that a draft gets hold its layout and its types.
void extend(Draft& draft, std::string_view text);
/// Whether the value of that name, or the length of that string, is bounded on that side.
bool has_bound(Draft draft, const std::string& name, bool upper);

}  // namespace judge::inputs
