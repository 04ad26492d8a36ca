#include "compare/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "base/text.h"

namespace judge {
namespace {

/// Reads the ICPC grammar, which has no nan, inf or hexadecimal. A number outside the range of a
/// double gives NaN.
std::optional<double> parse_decimal(std::string_view token) {
  const std::size_t sign = token.starts_with('-') || token.starts_with('+') ? 1 : 0;
  if (token.size() == sign || (!is_digit(token[sign]) && token[sign] != '.')) return std::nullopt;
  double value = std::numeric_limits<double>::quiet_NaN();
  if (std::from_chars(token.begin() + sign, token.end(), value).ptr != token.end()) {
    return std::nullopt;
  }
  return token[0] == '-' ? -value : value;
}

template <typename Real>
Real allowed_error(Real expected, const Comparison& comparison) {
  return std::max<Real>(comparison.absolute_tolerance.value_or(0),
                        comparison.relative_tolerance.value_or(0) * std::abs(expected));
}

/// The slow second opinion, with more digits and range. It allows for its own rounding and for that
/// of the tolerance, because in binary 0.4 - 0.3 is more than 0.1.
bool match_precisely(std::string_view got_token, std::string_view expected_token,
                     const Comparison& comparison) {
  const long double got = std::strtold(std::string(got_token).c_str(), nullptr);
  const long double expected = std::strtold(std::string(expected_token).c_str(), nullptr);
  if (!std::isfinite(got) || !std::isfinite(expected)) return false;
  const long double allowed = allowed_error(expected, comparison);
  const long double rounding =
      allowed * std::numeric_limits<double>::epsilon() +
      std::max(std::abs(got), std::abs(expected)) * std::numeric_limits<long double>::epsilon();
  return std::abs(got - expected) <= allowed + rounding;
}

}  // namespace

bool numbers_match(std::string_view got, std::string_view expected, const Comparison& comparison) {
  const std::optional<double> got_value = parse_decimal(got);
  const std::optional<double> expected_value = parse_decimal(expected);
  if (!got_value || !expected_value) return false;
  return std::abs(*got_value - *expected_value) <= allowed_error(*expected_value, comparison) ||
         match_precisely(got, expected, comparison);
}

}  // namespace judge
