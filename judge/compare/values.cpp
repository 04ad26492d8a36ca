#include "compare/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_file.h"
#include "base/text.h"
#include "compare/numbers.h"
#include "model/function_result.h"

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
         numbers_match(dump_json(got), dump_json(expected), comparison);
}

/// "[1][0]: expected 3, got 2"; nothing when they match.
std::optional<std::string> first_mismatch(const Json& got, const Json& expected,
                                          const Comparison& comparison) {
  if (got.contains(kCountKey) && expected.contains(kCountKey)) {
    if (auto count = first_mismatch(got[kCountKey], expected[kCountKey], comparison)) return count;
    const auto items =
        first_mismatch(got.value(kItemsKey, Json()), expected.value(kItemsKey, Json()), comparison);
    return items ? std::optional("'s array" + *items) : std::nullopt;
  }
  if (!got.is_array() || !expected.is_array()) {
    if (scalars_match(got, expected, comparison)) return std::nullopt;
    return fmt::format(": expected {}, got {}", quoted_value(dump_json(expected)),
                       quoted_value(dump_json(got)));
  }
  for (std::size_t i = 0; i < std::min(got.size(), expected.size()); ++i) {
    if (const auto inner = first_mismatch(got[i], expected[i], comparison))
      return fmt::format("[{}]{}", i, *inner);
  }
  if (got.size() == expected.size()) return std::nullopt;
  return fmt::format(": expected {}, got {}", count_of(expected.size(), "item"), got.size());
}

/// Sorts the outer `levels` of lists.
Json sorted(Json value, int levels) {
  if (value.contains(kItemsKey)) value[kItemsKey] = sorted(value[kItemsKey], levels);
  if (levels == 0 || !value.is_array()) return value;
  for (Json& item : value) item = sorted(std::move(item), levels - 1);
  std::sort(value.begin(), value.end());
  return value;
}

struct ValueFault {
  std::string text;
  bool undecided = false;
};

std::optional<ValueFault> fault_of(const Json& got, const Json& expected,
                                   const Comparison& comparison) {
  const auto in_order = first_mismatch(got, expected, comparison);
  if (!in_order) return std::nullopt;
  const auto when_sorted = [&](int levels) {
    return first_mismatch(sorted(got, levels), sorted(expected, levels), comparison);
  };
  const ItemOrder order = comparison.order;
  if (order == ItemOrder::Unsaid || order == ItemOrder::Fixed) {
    if (comparison.several_answers || !expected.is_structured() || when_sorted(2))
      return ValueFault{"result" + *in_order, comparison.several_answers};
    return ValueFault{
        "result" + *in_order + "\nOnly the order differs." +
        (order == ItemOrder::Fixed
             ? ""
             : R"( If any order is right, add the statement, or set "order": "any" in problem.json.)")};
  }
  const auto mismatch = when_sorted(order == ItemOrder::AnyNested ? 2 : 1);
  if (!mismatch) return std::nullopt;
  if (order == ItemOrder::AnyOfRows && !when_sorted(2)) {
    return ValueFault{
        "result: only the order within its rows differs\n"
        R"(If that is right too, set "order": "any-nested" in problem.json.)",
        true};
  }
  return ValueFault{"sorted result" + *mismatch, comparison.several_answers};
}

Excerpt start_of_value(const std::string& text) {
  return {printable(text.substr(0, kExcerptBytes)), text.size() > kExcerptBytes};
}

}  // namespace

std::optional<Difference> compare_values(Stream& output, Stream& answer,
                                         const Comparison& comparison,
                                         const std::string& answer_name) {
  const std::string wanted = read_all(answer, kLargestAnswer, answer_name);
  const Json expected = parse_result(wanted, answer_name);
  const std::string shown = expected.is_object() ? std::string(trim(wanted)) : dump_json(expected);

  const std::size_t most = kMostGrowth * wanted.size() + kMiB;
  std::string printed;
  char block[16 * kKiB];
  for (std::size_t count = 0; printed.size() <= most && (count = output.read(block)) > 0;)
    printed.append(block, count);
  std::optional<ValueFault> fault;
  try {
    fault = printed.size() > most ? ValueFault{"result: it is far longer than the answer"}
                                  : fault_of(parse_result(printed, ""), expected, comparison);
  } catch (const UserError&) {
    fault =
        ValueFault{fmt::format("result: expected {}, got {}", quoted_value(shown),
                               trim(printed).empty() ? "nothing" : quoted_value(trim(printed)))};
  }
  if (!fault) return std::nullopt;
  return Difference{fault->text, start_of_value(shown + "\n"), start_of_value(printed),
                    fault->undecided};
}

}  // namespace judge
