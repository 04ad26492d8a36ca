#pragma once
// The formulas of an input description. Arithmetic is exact: a real is a whole number of units of
// its last decimal place.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::inputs {

/// An index into one of a Description's tables.
using Id = std::size_t;
/// Holds any product of two values. Results stop growing at kHuge, so nothing overflows.
using Wide = __int128;
inline constexpr Wide kHuge = Wide{1} << 124;
inline constexpr int kMostDecimals = 18;

enum class Op {
  Constant,
  Variable,
  Element,  ///< Item operands[0], counted from 0, of the list of `variable`.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Power,
  Min,
  Max,
  Gcd,
  Abs,
  Copies,  ///< How often operands[0] is in pool `variable`.
  Digits,  ///< The big integer whose characters are the list of `variable`. Only Order takes it.
  Order,   ///< -1, 0 or 1, as operands[0] is less than, equal to or more than operands[1].
  // Conditions, which give 0 or 1.
  Less,
  LessOrEqual,
  Equal,
  NotEqual,
  Prime,
  PowerOfTwo,
  And,
  Or,
};

struct Expression {
  Op op = Op::Constant;
  Wide constant = 0;
  Id variable = 0;
  int decimals = 0;
  std::vector<Expression> operands;
  std::shared_ptr<const std::string> digits;  ///< Of a Constant that `constant` cannot hold.

  bool is_condition() const { return op >= Op::Less; }
  bool is(Id id) const { return op == Op::Variable && variable == id; }
  bool operator==(const Expression& other) const;
};

Expression constant(Wide units, int decimals = 0);
Expression combine(Op op, Expression left, Expression right);
/// Each variable once. The list behind an Element is not among them.
std::vector<Id> variables_of(const Expression& expression);

/// What the variables stand for at one point of an input.
struct Values {
  std::vector<Wide> latest;
  std::vector<std::vector<std::int64_t>> lists;  ///< Only those that an Element refers to.
  std::vector<std::map<std::int64_t, std::int64_t>> pools;  ///< How often each value is there.
};

/// Division rounds down, and gives 0 for a divisor of 0.
Wide evaluate(const Expression& expression, const Values& values);

/// The decimal text of an operand of Order.
std::string integer_text(const Expression& expression, const Values& values);
bool mentions(const Expression& expression, Op op);

/// For an Op of two numbers that have the same decimals.
Wide apply(Op op, Wide a, Wide b);
bool is_prime(Wide n);
Wide add(Wide a, Wide b);
Wide multiply(Wide a, Wide b);
/// The same number with `to` decimals, rounded down.
Wide rescale(Wide units, int from, int to);
std::int64_t narrow(Wide value);
/// "-1.50" for -150 with 2 decimals.
std::string decimal_text(Wide units, int decimals);
/// The reverse. Only the plain way to write a number is taken: no "+5", "007", "-0", ".5" or "1e3".
std::optional<Wide> parse_decimal(std::string_view token, int decimals);

}  // namespace judge::inputs
