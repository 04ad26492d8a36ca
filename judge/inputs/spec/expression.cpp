#include "inputs/spec/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/text.h"
#include "inputs/spec/big_integer.h"

namespace judge::inputs {
namespace {

Wide divide(Wide a, Wide b) {
  if (b == 0) return 0;
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

Wide power(Wide base, Wide exponent) {
  Wide result = exponent < 0 ? 0 : 1;
  for (; exponent > 0; exponent /= 2, base = multiply(base, base)) {
    if (exponent % 2 == 1) result = multiply(result, base);
  }
  return result;
}

void collect(const Expression& expression, std::vector<Id>& found) {
  if (expression.op == Op::Variable && std::ranges::count(found, expression.variable) == 0) {
    found.push_back(expression.variable);
  }
  for (const Expression& operand : expression.operands) collect(operand, found);
}

Wide common_divisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a < 0 ? -a : a;
}

}  // namespace

/// The Miller-Rabin test, which these bases make exact for 64 bits.
bool is_prime(Wide n) {
  constexpr std::array kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2 || narrow(n) != n) return false;
  for (const int base : kBases) {
    if (narrow(n) % base == 0) return n == base;
  }
  Wide odd = n - 1;
  while (odd % 2 == 0) odd /= 2;
  return std::ranges::all_of(kBases, [&](Wide base) {
    Wide x = 1;
    for (Wide bits = odd; bits > 0; bits >>= 1, base = base * base % n) {
      if ((bits & 1) == 1) x = x * base % n;
    }
    if (x == 1) return true;
    for (Wide exponent = odd; exponent < n - 1; exponent *= 2, x = x * x % n) {
      if (x == n - 1) return true;
    }
    return false;
  });
}

Wide apply(Op op, Wide a, Wide b) {
  switch (op) {
    case Op::Multiply:
      return multiply(a, b);
    case Op::Gcd:
      return common_divisor(a, b);
    case Op::Add:
      return add(a, b);
    case Op::Subtract:
      return add(a, -b);
    case Op::Divide:
      return divide(a, b);
    case Op::Remainder:
      return b == 0 ? 0 : a - divide(a, b) * b;
    case Op::Power:
      return power(a, b);
    case Op::Min:
      return std::min(a, b);
    case Op::Max:
      return std::max(a, b);
    case Op::Less:
      return a < b;
    case Op::LessOrEqual:
      return a <= b;
    case Op::Equal:
      return a == b;
    default:
      return a != b;
  }
}

bool Expression::operator==(const Expression& other) const = default;

Expression constant(Wide units, int decimals) { return {.constant = units, .decimals = decimals}; }

Expression combine(Op op, Expression left, Expression right) {
  Expression result{.op = op};
  if (op == Op::Multiply) {
    result.decimals = left.decimals + right.decimals;
  } else if (!result.is_condition()) {
    result.decimals = std::max(left.decimals, right.decimals);
  }
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  const bool known = result.operands[0].op == Op::Constant && result.operands[1].op == Op::Constant;
  return known && !result.is_condition() ? constant(evaluate(result, {}), result.decimals) : result;
}

std::vector<Id> variables_of(const Expression& expression) {
  std::vector<Id> found;
  collect(expression, found);
  return found;
}

Wide evaluate(const Expression& expression, const Values& values) {
  const auto operand = [&](std::size_t i) { return evaluate(expression.operands[i], values); };
  const auto holds = [&](const Expression& part) { return evaluate(part, values) != 0; };
  switch (expression.op) {
    case Op::Constant:
      return expression.constant;
    case Op::Variable:
      return values.latest[expression.variable];
    case Op::Element: {
      const auto& list = values.lists[expression.variable];
      const auto item = static_cast<std::size_t>(operand(0));
      return item < list.size() ? list[item] : values.latest[expression.variable];
    }
    case Op::Abs: {
      const Wide value = operand(0);
      return value < 0 ? -value : value;
    }
    case Op::Multiply:
      return multiply(operand(0), operand(1));
    case Op::Order:
      return compare_integers(integer_text(expression.operands[0], values),
                              integer_text(expression.operands[1], values));
    case Op::Prime:
      return is_prime(operand(0));
    case Op::PowerOfTwo:
      return operand(0) > 0 && (operand(0) & (operand(0) - 1)) == 0;
    case Op::Copies: {
      const auto& pool = values.pools[expression.variable];
      const auto found = pool.find(narrow(operand(0)));
      return found == pool.end() ? 0 : found->second;
    }
    case Op::And:
      return std::ranges::all_of(expression.operands, holds);
    case Op::Or:
      return std::ranges::any_of(expression.operands, holds);
    default: {
      const int left = expression.operands[0].decimals;
      const int right = expression.operands[1].decimals;
      const int both = std::max(left, right);
      return apply(expression.op, rescale(operand(0), left, both),
                   rescale(operand(1), right, both));
    }
  }
}

std::string integer_text(const Expression& expression, const Values& values) {
  if (expression.digits) return *expression.digits;
  if (expression.op != Op::Digits) return decimal_text(evaluate(expression, values), 0);
  std::string text;
  for (const std::int64_t index : values.lists[expression.variable]) {
    text += kBigIntegerAlphabet[index];
  }
  return text;
}

bool mentions(const Expression& expression, Op op) {
  return expression.op == op ||
         std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return mentions(operand, op); });
}

Wide add(Wide a, Wide b) { return std::clamp(a + b, -kHuge, kHuge); }

Wide multiply(Wide a, Wide b) {
  Wide product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? kHuge : -kHuge;
  return std::clamp(product, -kHuge, kHuge);
}

Wide rescale(Wide units, int from, int to) {
  if (from == to) return units;
  return from < to ? multiply(units, power(10, to - from)) : divide(units, power(10, from - to));
}

std::int64_t narrow(Wide value) {
  using Limits = std::numeric_limits<std::int64_t>;
  return static_cast<std::int64_t>(std::clamp<Wide>(value, Limits::min(), Limits::max()));
}

std::optional<Wide> parse_decimal(std::string_view token, int decimals) {
  const bool negative = token.starts_with('-');
  if (negative) token.remove_prefix(1);
  Wide units = 0;
  std::size_t point = token.size();
  if (token.size() > 36) return std::nullopt;
  for (std::size_t i = 0; i < token.size(); ++i) {
    if (is_digit(token[i])) {
      units = units * 10 + (token[i] - '0');
    } else if (token[i] == '.' && point == token.size() && i + 1 < token.size()) {
      point = i;
    } else {
      return std::nullopt;
    }
  }
  const int written = point == token.size() ? 0 : static_cast<int>(token.size() - point - 1);
  if (point == 0 || (point > 1 && token[0] == '0') || written > decimals) return std::nullopt;
  if (negative && units == 0) return std::nullopt;
  return rescale(negative ? -units : units, written, decimals);
}

std::string decimal_text(Wide units, int decimals) {
  if (decimals == 0) return fmt::to_string(units);
  const Wide size = units < 0 ? -units : units;
  const Wide one = power(10, decimals);
  return fmt::format("{}{}.{:0{}}", units < 0 ? "-" : "", size / one, size % one, decimals);
}

}  // namespace judge::inputs
