#include "inputs/shrink/passes.h"

#include <algorithm>

#include "inputs/shrink/one_by_one_test.h"
#include "inputs/test_examples.h"
#include "testing/catch.h"

namespace judge::inputs {
namespace {

using Items = std::vector<long long>;
constexpr std::string_view kList = "n\na[n]\n1 <= n <= 10000\n|a| <= 10^9";

/// What one pass alone makes of `input`, with " / " for a line break.
std::string after(bool (*pass)(Shrinking&), std::string_view spec, const std::string& input,
                  const std::function<bool(const Items&)>& fails) {
  const Description description = parse_description(spec, "input.spec");
  REQUIRE(fails(numbers_in(lines(input))));
  Shrinking state(description, lines(input),
                  one_by_one([&](const std::string& text) { return fails(numbers_in(text)); }), {});
  const bool moved = pass(state);
  CHECK(moved == (state.best.text != lines(input)));
  return replace_all(trim(state.best.text), "\n", " / ");
}

auto holds(long long value) {
  return [=](const Items& items) { return std::count(items.begin() + 1, items.end(), value) > 0; };
}

std::string sevens(int count) {
  return std::to_string(count) + " / " + join(std::vector<std::string>(count, "7"), " ");
}

TEST_CASE("the pass crop keeps the start or the end") {
  CHECK(after(crop, kList, "6 / 1 2 3 4 5 6", holds(2)) == "2 / 1 2");
  CHECK(after(crop, kList, "6 / 1 2 3 4 5 6", holds(4)) == "3 / 4 5 6");
}

TEST_CASE("the passes that cut remove items from anywhere, and change no value") {
  const auto both = [](const Items& items) { return holds(2)(items) && holds(4)(items); };
  for (const auto pass : {cut_pieces, cut_coarsely}) {
    CHECK(after(pass, kList, "8 / 1 2 3 4 5 6 7 8", both) == "2 / 2 4");
    CHECK(after(pass, kList, "2 / 2 4", both) == "2 / 2 4");
  }
}

TEST_CASE("the pass simplify_variables keeps order and ties") {
  const auto valley = [](const Items& a) { return a[1] == a[3] && a[2] < a[1]; };
  CHECK(after(simplify_variables, kList, "3 / 900 17 900", valley) == "3 / 1 0 1");
}

TEST_CASE("the pass simplify_each_value finds each threshold") {
  const auto beyond = [](const Items& a) { return a[1] >= 12345 && std::abs(a[2]) >= 77; };
  CHECK(after(simplify_each_value, kList, "3 / 99999999 -5000 8", beyond) == "3 / 12345 77 0");
}

TEST_CASE("the pass simplify_each_value finds a small number where there is no threshold") {
  const auto ends_in_7 = [](const Items& a) { return a[1] % 10 == 7; };
  CHECK(after(simplify_each_value, kList, "1 / 123456787", ends_in_7) == "1 / 7");
}

TEST_CASE("the pass simplify_each_value gives up early on a number that cannot be lower") {
  int tries = 0;
  const auto at_bound = [&](const Items& a) {
    tries += a[1] > 100'000'000 ? 1 : 0;
    return a[1] == 1'000'000'000;
  };
  CHECK(after(simplify_each_value, kList, "1 / 1000000000", at_bound) == "1 / 1000000000");
  CHECK(tries < 10);  // A whole bisection takes 30.
}

TEST_CASE("the pass simplify_equal_values lowers a value wherever it stands") {
  const auto found = [](const Items& a) { return a[0] == a[2] && a[0] > a[1]; };
  constexpr std::string_view kThree = "x a b\n0 <= x, a, b <= 1000";
  CHECK(after(simplify_each_value, kThree, "700 0 700", found) == "700 0 700");
  CHECK(after(simplify_equal_values, kThree, "700 0 700", found) == "1 0 1");
}

TEST_CASE("the pass lower_together keeps a difference or a ratio") {
  constexpr std::string_view kThree = "x a b\n1 <= x, a, b <= 10^18";
  const auto apart = [](const Items& a) {
    return a[2] - a[0] == 5 && a[0] >= 40 && a[1] == 77777777;
  };
  CHECK(after(lower_together, kThree, "123456 77777777 123461", apart) == "40 77777777 45");
  const auto in_ratio = [](const Items& a) { return 3 * a[0] == 2 * a[1]; };
  CHECK(after(lower_together, kThree, "2000006 3000009 1", in_ratio) == "2 3 1");
}

TEST_CASE("the passes that descend differ in how many values they try singly") {
  const auto needs_all = [](const Items& a) { return a[0] == 40 && a[1] >= 5 && a[2] >= 7; };
  CHECK(after(descend, kList, sevens(40), needs_all).starts_with("40 / 7 7 "));
  CHECK(after(descend_thoroughly, kList, sevens(40), needs_all).starts_with("40 / 5 7 0 0 0 "));
}

TEST_CASE("the pass edit_at_random cuts and changes in one step") {
  const auto fails = [](const Items& a) { return a[0] == 2 ? a[1] == 7 && a[2] == 7 : a[1] != 7; };
  CHECK(after(descend, kList, sevens(2), fails) == sevens(2));
  CHECK(after(edit_at_random, kList, sevens(2), fails) == "1 / 0");
}

TEST_CASE("the passes that restart reach inputs that no cut leads to") {
  const auto fails = [](const Items& a) { return a[0] == 200 || a[1] != 7; };
  CHECK(after(cut_pieces, kList, sevens(200), fails) == sevens(200));
  CHECK(after(restart_from_small, kList, sevens(200), fails) == "1 / 0");
  CHECK(after(leave_local_minimum, kList, sevens(200), fails) == "1 / 0");
  const auto long_one = [](const Items& a) { return a[0] == 9000 || (a[0] >= 200 && a[1] != 7); };
  CHECK(after(restart_from_other_proportions, kList, sevens(9000), long_one).starts_with("200 / "));
}

}  // namespace
}  // namespace judge::inputs
