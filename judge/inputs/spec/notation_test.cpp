// What the notation says beyond bounds and layouts, as validating, generating and shrinking see it.

#include <fmt/format.h>
#include <rapidcheck.h>

#include <set>

#include "base/error.h"
#include "inputs/generate/generate.h"
#include "inputs/shrink/one_by_one_test.h"
#include "inputs/shrink/shrink.h"
#include "inputs/spec/big_integer.h"
#include "inputs/spec/random.h"
#include "inputs/test_examples.h"
#include "inputs/validate/validate.h"
#include "testing/catch.h"

namespace judge::inputs {
namespace {

struct Sample {
  std::string description;
  std::string good;
  std::vector<std::string> bad;
};

std::vector<Sample> samples() {
  const std::string queries =
      "q / q lines, each one of t: /   1 x /   2 y / 1 <= q <= 50 / 1 <= x, y <= 10^9 / ";
  const std::string two_lists = "n m / a[n] / b[m] / 1 <= n, m <= 50 / 1 <= a, b <= 100 / ";
  const std::string list = "n / a[n] / 1 <= n <= 50 / 1 <= a <= 10^9 / ";
  const std::string points = "n / n lines: x y / 3 <= n <= 200 / |x|, |y| <= 10^4 / ";
  const std::string e40 = "1" + std::string(40, '0');
  const std::string nines(40, '9');
  return {
      {list + "a is a palindrome", "3 / 1 2 1", {"2 / 1 2", "4 / 1 2 3 1"}},
      {"s / s is a string of \"a-c\" / 1 <= len(s) <= 99 / s is a palindrome", "abba", {"abab"}},
      {"s / s is a string of \"()\" / 1 <= len(s) <= 99 / s is balanced",
       "(())()",
       {"())(", "(()", "(((("}},
      {"n / a[n][n] / 1 <= n <= 9 / 0 <= a <= 99 / a is symmetric",
       "2 / 1 2 / 2 3",
       {"2 / 1 2 / 3 1"}},
      {points + "(x, y) is a convex polygon",
       "4 / 0 0 / 2 0 / 2 2 / 0 2",
       {"3 / 0 0 / 0 2 / 2 0", "4 / 0 0 / 1 0 / 2 0 / 0 2", "5 / 0 0 / 5 3 / -1 3 / 4 0 / 2 5"}},
      {points + "(x, y) are in general position",
       "3 / 0 0 / 0 2 / 2 0",
       {"3 / 1 1 / 0 0 / 3 3", "3 / 1 1 / 1 1 / 0 3"}},
      {list + "a is a power of 2", "2 / 1 536870912", {"1 / 6"}},
      {"n / a[2*n] / 1 <= n <= 50 / 1 <= a <= n / occurrences(a) <= 2",
       "2 / 1 2 2 1",
       {"2 / 1 1 2 1"}},
      {"s / s is a string of \"a-z\" / 1 <= len(s) <= 26 / occurrences(s) <= 1", "abc", {"aba"}},
      {list + "a is prime", "2 / 2 999999937", {"1 / 1", "1 / 25326001"}},
      {"p / 2 <= p <= 9*10^18 / p is prime", "2305843009213693951", {"3825123056546413051"}},
      {"a b / 1 <= a, b <= 10^9 / gcd(a, b) = 1", "8 9", {"6 9"}},
      {list + "product(a) <= 10^18", "2 / 1000000000 1000000000", {"3 / 1000000000 1000000000 2"}},
      {list + "max(a) - min(a) >= 5", "2 / 7 2", {"2 / 7 3"}},
      {list + "gcd(a) = 1", "3 / 6 10 15", {"2 / 6 10"}},
      {two_lists + "a, b are disjoint", "2 2 / 1 1 / 2 3", {"2 2 / 1 3 / 2 3"}},
      {"n / n lines: a b / 1 <= n <= 30 / 1 <= a, b <= 99 / a, b are disjoint",
       "2 / 1 2 / 1 3",
       {"2 / 1 2 / 2 3", "1 / 4 4"}},
      {two_lists + "b is in a", "2 3 / 1 5 / 5 5 1", {"2 1 / 1 5 / 2"}},
      {"2 times: /   a[2] /   b / 1 <= a, b <= 99 / b is in a",
       "1 2 / 2 / 3 4 / 3",
       {"1 2 / 2 / 3 4 / 2"}},
      {queries + "y is taken from x",
       "4 / 1 5 / 1 5 / 2 5 / 2 5",
       {"3 / 1 5 / 2 5 / 2 5", "2 / 2 5 / 1 5"}},
      {queries + "y is taken from x / x is not in x", "3 / 1 5 / 2 5 / 1 5", {"2 / 1 5 / 1 5"}},
      {queries + "t = 1 or earlier(t = 1) > earlier(t = 2)",
       "2 / 1 5 / 2 7",
       {"3 / 1 5 / 2 7 / 2 7"}},
      {queries + "y <= earlier(x) - earlier(y)", "3 / 1 5 / 2 3 / 2 2", {"3 / 1 5 / 2 3 / 2 3"}},
      {"n / n lines: s / w / s, w are strings of \"a-z\" / 1 <= n, len(s), len(w) <= 20 / w is in "
       "s",
       "2 / ab / c / ab",
       {"2 / ab / c / a"}},
      {"s t / s, t are strings of \"ab\" / 1 <= len(s), len(t) <= 9 / s != t", "ab aba", {"ab ab"}},
      {list + "a[i] != a[i+1]", "3 / 1 2 1", {"3 / 1 2 2"}},
      {list + "|a[i] - a[i-1]| <= 1", "3 / 5 6 6", {"3 / 5 6 4"}},
      {"n / n lines: l r / 1 <= n <= 50 / 1 <= l <= r <= 10^9 / r[i] < l[i+1]",
       "2 / 1 3 / 4 4",
       {"2 / 1 3 / 3 4"}},
      {"n / n is a big integer / 1 <= n <= 10^40",
       e40,
       {"0", "1" + std::string(39, '0') + "1", "01", "-1", "1-"}},
      {"a b / a, b are big integers / -10^40 < a <= b <= 10^40 - 1",
       "-" + nines + " " + nines,
       {"-" + e40 + " 0", "0 " + e40, "-1 -2", "-0 0"}},
      {"n k / n is a big integer / 0 <= n < 2^70 / 0 <= k <= 9 / k <= n",
       "1180591620717411303423 9",
       {"1180591620717411303424 9", "3 4"}},
      {"n s / 1 <= n <= 9 / s is a string of \"a-c \" / 1 <= len(s) <= 8",
       "1 ab  c ",
       {"1 a b c a b", "1 a d"}},
      {"a[1..30] 0 / 1 <= a <= 9 / len(a) % 2 = 1", "4 5 6 0", {"0", "4 5 0", "4 5 6"}},
      {"n / a[n][0..30] / 1 <= n, a <= 9", "3 / 1 2 /  / 3", {"1 / 1 / 2"}},
      {"w[1..30] / w is a string of \"a-z\" / 1 <= len(w) <= 5", "ab c", {"ab toolong"}},
      {"t / t times: /   \"\" /   x / 1 <= t, x <= 30", "2 /  / 5 /  / 6", {"2 /  / 5 / 6"}},
  };
}

TEST_CASE("each kind of constraint accepts what it says, and no more") {
  for (const Sample& sample : samples()) {
    CAPTURE(sample.description);
    const Description description = parse_description(lines(sample.description), "input.spec");
    CHECK_FALSE(validate(description, lines(sample.good)));
    for (const std::string& bad : sample.bad) {
      CAPTURE(bad);
      CHECK(validate(description, lines(bad)));
    }
  }
}

TEST_CASE("each kind of constraint is generated in variety and at size, and can be taken apart") {
  for (const Sample& sample : samples()) {
    CAPTURE(sample.description);
    const Description description = parse_description(lines(sample.description), "input.spec");
    std::set<std::string> inputs;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
      const std::string input = generate(description, seed, Scale::Medium).value();
      CHECK(render(description, outline_of(description, input).value().values) == input);
      inputs.insert(input);
    }
    CHECK(inputs.size() >= 15);
    if (description.variables[1].is_count && description.variables[1].role == Role::Number) {
      CHECK(numbers_in(generate_full(description, 0).value())[0] ==
            description.variables[1].extent.high);
    }
  }
}

TEST_CASE("each kind of constraint holds while an input shrinks") {
  for (const Sample& sample : samples()) {
    CAPTURE(sample.description);
    const Description description = parse_description(lines(sample.description), "input.spec");
    const auto fails = [&](const std::string& input) {
      REQUIRE_FALSE(validate(description, input));
      return true;
    };
    const Shrunk shrunk =
        shrink(description, generate_full(description, 0).value(), one_by_one(fails), {});
    CHECK(count_values(shrunk.input) <= kSmallEnoughValues);
  }
}

TEST_CASE("polygons and points in general position are those that a brute force accepts") {
  const std::string points = "n\nn lines: x y\n3 <= n <= 6\n0 <= x, y <= 4\n";
  const Description convex = parse_description(points + "(x, y) is a convex polygon", "input.spec");
  const Description general =
      parse_description(points + "(x, y) are in general position", "input.spec");
  Random random(1);
  int polygons = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::array<std::int64_t, 2>> at(random.in({3, 5}));
    std::string input = fmt::format("{}\n", at.size());
    for (auto& point : at) {
      point = {random.in({0, 4}), random.in({0, 4})};
      input += fmt::format("{} {}\n", point[0], point[1]);
    }
    // In a convex polygon, every three corners in their order turn left.
    std::set<int> turns;
    for (std::size_t i = 0; i < at.size(); ++i) {
      for (std::size_t j = i + 1; j < at.size(); ++j) {
        for (std::size_t k = j + 1; k < at.size(); ++k) {
          const std::int64_t area = (at[j][0] - at[i][0]) * (at[k][1] - at[i][1]) -
                                    (at[j][1] - at[i][1]) * (at[k][0] - at[i][0]);
          turns.insert(static_cast<int>(std::clamp<std::int64_t>(area, -1, 1)));
        }
      }
    }
    CAPTURE(input);
    REQUIRE(validate(convex, input).has_value() == (turns != std::set{1}));
    REQUIRE(validate(general, input).has_value() == turns.contains(0));
    polygons += turns == std::set{1} && at.size() > 3 ? 1 : 0;
  }
  CHECK(polygons > 10);
}

TEST_CASE("primes are those of a sieve") {
  const Description description = parse_description("p\n-5 <= p <= 10^5\np is prime", "input.spec");
  std::vector<bool> crossed(20'000);
  int wrong = 0;
  for (std::size_t n = 2; n < crossed.size(); ++n) {
    for (std::size_t multiple = 2 * n; multiple < crossed.size(); multiple += n)
      crossed[multiple] = true;
    wrong += validate(description, std::to_string(n)).has_value() != crossed[n] ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(validate(description, "-3"));
}

TEST_CASE("big integers compare and calculate as built-in ones do") {
  REQUIRE(rc::check([](std::int64_t a, std::int64_t b, std::int32_t c) {
    RC_ASSERT(compare_integers(std::to_string(a), std::to_string(b)) == (a > b) - (a < b));
    RC_ASSERT(multiply_add(std::to_string(a), b, c) == fmt::to_string(Wide{a} * b + c));
  }));
  const std::string zeros(50, '0');
  CHECK(multiply_add("1" + zeros, 1, -1) == std::string(50, '9'));
  CHECK(multiply_add("12" + zeros + "99", 1, 1) == "12" + zeros.substr(1) + "100");
  CHECK(multiply_add("12" + zeros + "34", -1, 0) == "-12" + zeros + "34");
  CHECK(multiply_add("-1" + zeros, 12, -7) == "-12" + zeros.substr(1) + "7");
}

TEST_CASE("a group's file adds constraints, and is named when one is broken") {
  const std::string problem = lines("n / s / s is a string of \"a-z\" / 1 <= n, len(s) <= 100");
  const auto with = [&](const std::string& further) {
    return parse_description(std::vector<DescriptionFile>{{"p/input.spec", problem},
                                                          {"p/secret/small/input.spec", further}});
  };
  const Description small = with("# Subtask 1\nn <= 5\ns is a string of \"ab\"\n");
  CHECK_FALSE(validate(small, "5\nab\n"));
  CHECK(validate(small, "5\nac\n"));
  CHECK(validate(small, "6\nab\n").value().message ==
        "n = 6 breaks \"n <= 5\" (small/input.spec:2)");
  CHECK_THAT(validate(small, "0\nab\n").value().message, testing::has("(input.spec:4)"));
  CHECK(unreached_bounds(small, {}).size() == 1);
  CHECK(validate(with(replace_all(problem, "100", "7")), "8\nab\n"));
  CHECK_THROWS_WITH(with("\nm\n"), testing::has("small/input.spec:2:1: a group can only add"));
  CHECK_THROWS_WITH(with("s is a string of \"A\""), testing::has("only narrow"));
}

}  // namespace
}  // namespace judge::inputs
