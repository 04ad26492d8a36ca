#include "compare/values.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_file.h"
#include "base/text.h"
#include "compare/numbers.h"

namespace judge {
namespace {

constexpr std::size_t kLargestAnswer = 64 * kMiB;
/// A right output has more digits and spaces than its answer, but not this many times as many.
constexpr std::size_t kMostGrowth = 16;
constexpr std::size_t kQuotedBytes = 60;

std::string quoted_value(std::string_view text) {
  return printable_line(text.substr(0, kQuotedBytes)) + (text.size() > kQuotedBytes ? "…" : "");
}

bool scalars_match(const Json& got, const Json& expected, const Comparison& comparison) {
  if (got.is_string() && expected.is_string() && comparison.ignore_case) {
    return lowercase(got.get<std::string>()) == lowercase(expected.get<std::string>());
  }
  if (!got.is_number() || !expected.is_number()) return got == expected;
  // `==` would round a large integer that meets a real.
  if (got.get<long double>() == expected.get<long double>()) return true;
  return (comparison.absolute_tolerance || comparison.relative_tolerance) &&
         numbers_match(got.dump(), expected.dump(), comparison);
}

/// "[1][0]: expected 3, got 2"; nothing when they match.
std::optional<std::string> first_mismatch(const Json& got, const Json& expected,
                                          const Comparison& comparison) {
  if (!got.is_array() || !expected.is_array()) {
    if (scalars_match(got, expected, comparison)) return std::nullopt;
    return fmt::format(": expected {}, got {}", quoted_value(expected.dump()),
                       quoted_value(got.dump()));
  }
  for (std::size_t i = 0; i < std::min(got.size(), expected.size()); ++i) {
    if (const auto inner = first_mismatch(got[i], expected[i], comparison))
      return fmt::format("[{}]{}", i, *inner);
  }
  if (got.size() == expected.size()) return std::nullopt;
  return fmt::format(": expected {}, got {}", count_of(expected.size(), "item"), got.size());
}

Excerpt start_of_value(const std::string& text) {
  return {printable(text.substr(0, kExcerptBytes)), text.size() > kExcerptBytes};
}

}  // namespace

std::optional<Difference> compare_values(Stream& output, Stream& answer,
                                         const Comparison& comparison,
                                         const std::string& answer_name) {
  const std::string wanted = read_all(answer, kLargestAnswer, answer_name);
  std::string_view value = trim(wanted);
  if (value.starts_with("Output:")) value.remove_prefix(value.find(':') + 1);
  const Json expected = parse_json(value, answer_name);

  const std::size_t most = kMostGrowth * wanted.size() + kMiB;
  std::string printed;
  char block[16 * kKiB];
  for (std::size_t count = 0; printed.size() <= most && (count = output.read(block)) > 0;)
    printed.append(block, count);
  std::optional<std::string> fault;
  try {
    fault = printed.size() > most ? ": it is far longer than the answer"
                                  : first_mismatch(parse_json(printed, ""), expected, comparison);
  } catch (const UserError&) {
    fault = fmt::format(
        ": expected {}, got {}", quoted_value(expected.dump()),
        trim(printed).empty() ? "nothing" : quoted_value(trim(printed)) + ", which is not JSON");
  }
  if (!fault) return std::nullopt;
  return Difference{"result" + *fault, start_of_value(expected.dump() + "\n"),
                    start_of_value(printed)};
}

}  // namespace judge
