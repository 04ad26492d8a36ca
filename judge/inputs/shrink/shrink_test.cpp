#include "inputs/shrink/shrink.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <map>
#include <set>
#include <thread>

#include "base/hash.h"
#include "inputs/generate/generate.h"
#include "inputs/shrink/one_by_one_test.h"
#include "inputs/test_examples.h"
#include "inputs/validate/validate.h"
#include "testing/catch.h"

namespace judge::inputs {
namespace {

using Numbers = std::vector<long long>;

Shrunk shrink_by(const Description& description, const std::string& input,
                 const std::function<bool(const std::string&)>& fails, const ShrinkBudget& budget) {
  return shrink(description, input, one_by_one(fails), budget);
}

std::string shrunk(const std::string& name, const std::string& input,
                   const std::function<bool(const Numbers&)>& fails) {
  REQUIRE(fails(numbers_in(input)));
  return shrink_by(example(name), input,
                   [&](const std::string& candidate) { return fails(numbers_in(candidate)); }, {})
      .input;
}

std::string grid(int rows, int columns, const std::function<int(int, int)>& cell) {
  std::string text = fmt::format("{} {}\n", rows, columns);
  for (int i = 0; i < rows * columns; ++i) {
    text += std::to_string(cell(i / columns, i % columns)) + ((i + 1) % columns == 0 ? "\n" : " ");
  }
  return text;
}

/// The downhill paths of a map, modulo 2^64.
std::uint64_t count_paths(const Numbers& map, bool may_step_up) {
  const long long columns = map[1];
  const long long cells = map[0] * columns;
  std::map<long long, std::uint64_t> known{{cells - 1, 1}};
  const std::function<std::uint64_t(long long)> from = [&](long long at) {
    if (known.contains(at)) return known[at];
    std::uint64_t paths = 0;
    for (const long long next :
         {at % columns > 0 ? at - 1 : -1, (at + 1) % columns > 0 ? at + 1 : -1,
          may_step_up ? at - columns : -1, at + columns}) {
      if (next >= 0 && next < cells && map[2 + next] < map[2 + at]) paths += from(next);
    }
    return known[at] = paths;
  };
  return from(0);
}

TEST_CASE("every candidate is valid and new, and the result fails") {
  for (const std::string& name : example_names()) {
    CAPTURE(name);
    const Description description = example(name);
    REQUIRE(rc::check([&](std::uint64_t seed) {
      const std::string start = generate(description, seed, Scale::Small).value();
      const auto fails = [&](const std::string& text) {
        return text == start || hash(text).low % 3 == 0;
      };
      std::set<std::string> seen;
      const auto checked = [&](const std::string& candidate) {
        RC_ASSERT(!validate(description, candidate));
        RC_ASSERT(seen.insert(candidate).second);
        return fails(candidate);
      };
      const Shrunk result = shrink_by(description, start, checked, {.tries = 8});
      RC_ASSERT(fails(result.input));
      RC_ASSERT(result.tries <= 8U);
    }));
  }
}

TEST_CASE("when everything fails, the result is the least input") {
  const auto [name, least] = GENERATE(table<std::string, std::string>({
      {"downhill", "1 1 / 1"},
      {"a-plus-b", "0 0"},
      {"many-tests", "1 / 1 1 / 0"},
      {"permutation", "1 / 1"},
      {"binary-search", "1 1 / 0 / 0"},
      {"weighted-tree", "1"},
      {"parents", "1 / "},
      {"dependencies", "1 0"},
      {"dictionary", "1 / a"},
      {"points", "1 0.001 / 0.000 0.000"},
      {"triangle", "1 / 0"},
      {"intervals", "1 / 0 / 1"},
      {"knapsack", "1 1 / 1 1"},
      {"until-zeros", "0 0"},
  }));
  const Description description = example(name);
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const std::string start = generate(description, seed, Scale::Medium).value();
    CHECK(shrink_by(description, start, [](const std::string&) { return true; }, {}).input ==
          lines(least));
  }
}

TEST_CASE("rows and columns go from anywhere in a grid") {
  const std::string input = grid(50, 58, [](int row, int column) {
    return row == 31 && column == 17 ? -77 : row == 40 && column == 55 ? 99 : (row * column) % 50;
  });
  CHECK(shrunk("robot", input, [](const Numbers& numbers) {
          return std::ranges::count(numbers, -77) > 0 && std::ranges::max(numbers) > 90;
        }) == lines("2 2 / -77 0 / 0 91"));
}

TEST_CASE("a snake comes down to the least map that needs a step up") {
  const std::string snake = grid(41, 41, [](int row, int column) {
    return 5000 - 41 * column - (column % 2 == 0 ? row : 40 - row);
  });
  const auto needs_up = [](const Numbers& map) {
    return count_paths(map, true) != count_paths(map, false);
  };
  CHECK(shrunk("downhill", snake, needs_up) == lines("2 3 / 6 3 2 / 5 4 1"));
}

TEST_CASE("puddles move with the rows and columns that are cut") {
  const auto corner_is_shut = [](const Numbers& numbers) {
    std::set<std::pair<long long, long long>> puddles;
    for (std::size_t at = 3; at < numbers.size(); at += 2)
      puddles.emplace(numbers[at], numbers[at + 1]);
    return puddles.contains({numbers[0] - 1, numbers[1]}) &&
           puddles.contains({numbers[0], numbers[1] - 1});
  };
  const std::string input = lines("90 80 5 / 3 3 / 89 80 / 50 1 / 90 79 / 7 60");
  CHECK(shrunk("school-path", input, corner_is_shut) == lines("2 2 2 / 1 2 / 2 1"));
}

TEST_CASE("whole tests go, and then elements") {
  const std::string input = lines("3 / 2 1 / 5 6 / 4 2 / 8 1 -500 3 / 1 1 / 9");
  CHECK(shrunk("many-tests", input, [](const Numbers& numbers) {
          return std::ranges::min(numbers) < -100;
        }) == lines("1 / 1 1 / -101"));
}

TEST_CASE("a permutation stays one") {
  const auto has_falling_three = [](const Numbers& p) {
    for (std::size_t at = 3; at < p.size(); ++at) {
      if (p[at - 2] > p[at - 1] && p[at - 1] > p[at]) return true;
    }
    return false;
  };
  CHECK(shrunk("permutation", lines("9 / 1 4 2 9 7 3 5 8 6"), has_falling_three) ==
        lines("3 / 3 2 1"));
}

TEST_CASE("graphs are contracted") {
  // Only a graph with both of these weights fails, and none is generated by chance.
  const auto has_both = [](const Numbers& numbers) {
    return std::ranges::count(numbers, 777) > 0 && std::ranges::count(numbers, 888) > 0;
  };
  std::string path;
  for (int vertex = 1; vertex < 200; ++vertex) {
    const int weight = vertex == 30 ? 777 : vertex == 150 ? 888 : 5;
    path += fmt::format("{} {} {}\n", vertex * 7 % 200 + 1, (vertex - 1) * 7 % 200 + 1, weight);
  }
  CHECK(count_values(shrunk("weighted-tree", "200\n" + path, has_both)) == 7);
  CHECK(count_values(shrunk("shortest-path", "200 200\n" + path + "1 100 5\n9 4\n", has_both)) ==
        10);
}

TEST_CASE("when no cut helps, a small generated input is taken") {
  const std::string input = grid(30, 30, [](int, int) { return 7; });
  const auto fails = [&](const Numbers& map) {
    return map[0] * map[1] == 900 || (map[0] == 2 && map[1] == 3 && map[2] > map[7]);
  };
  CHECK(shrunk("downhill", input, fails) == lines("2 3 / 2 1 1 / 1 1 1"));
}

TEST_CASE("an input with a fixed layout is given up on after a few fresh starts") {
  // Found by fuzzing: every input fails, and none gets small, so each start was followed to its
  // end.
  const Description description = parse_description("a[20]\n0 <= a <= 1000", "input.spec");
  const auto not_all_zero = [](const std::string& text) {
    return std::ranges::max(numbers_in(text)) > 0;
  };
  const Shrunk result =
      shrink_by(description, generate(description, 3, Scale::Small).value(), not_all_zero, {});
  CHECK(result.tries < 1000);
  CHECK(std::ranges::count(numbers_in(result.input), 0) == 19);
}

TEST_CASE("the order of an alphabet does not change the result") {
  const std::string input = lines("4 5 / ##.#. / #.### / ..#.# / ####.");
  const auto fails = [](const std::string& text) {
    return text.starts_with("4 5\n") && std::ranges::count(text, '#') >= 2;
  };
  const auto with = [&](const std::string& alphabet) {
    const std::string spec = "h w\ng[h][w]\n1 <= h, w <= 9\ng is made of \"" + alphabet + "\"";
    return shrink_by(parse_description(spec, "input.spec"), input, fails, {}).input;
  };
  CHECK(with("#.") == with(".#"));
  CHECK(std::ranges::count(with("#."), '#') == 2);
}

TEST_CASE("a character counts as one value, in a string and in a grid") {
  const std::string alphabet = GENERATE("01", "ab");
  const std::string row = alphabet + alphabet;
  const auto count = [&](const std::string& spec) {
    return count_values(parse_description(lines(spec + '"' + alphabet + '"'), "input.spec"),
                        "4\n" + row + "\n");
  };
  CHECK(count("n / s / 1 <= n <= 9 / len(s) = n / s is a string of ") == 5);
  CHECK(count("n / s[n] / 1 <= n <= 9 / s is made of ") == 5);
}

TEST_CASE("a large input can be kept, unless a corner of it fails") {
  const std::string input = grid(70, 70, [](int, int) { return 7; });
  const auto above = [&](std::size_t values) {
    const auto fails = [&](const std::string& text) { return count_values(text) > values; };
    return shrink_by(example("robot"), input, fails, {.keeps_large = true}).input;
  };
  CHECK(above(2000) == input);
  CHECK(count_values(above(5)) == 6);
}

TEST_CASE("the budget ends the search with the best so far") {
  const std::string input = grid(40, 40, [](int, int) { return 7; });
  const auto is_large = [](const std::string& text) { return count_values(text) > 300; };
  const Shrunk some = shrink_by(example("robot"), input, is_large, {.tries = 12});
  CHECK(some.out_of_budget);
  CHECK(some.tries == 12);
  CHECK(is_large(some.input));
  CHECK(some.input.size() < input.size());
  CHECK(shrink_by(example("robot"), input, is_large, {.deadline = {}}).input == input);
}

TEST_CASE("a new start that fails is kept, though its share of the time ended while it ran") {
  const Description description =
      parse_description("n\na[n]\n1 <= n <= 5000\n1 <= a <= 9", "input.spec");
  std::string input = "4000\n7";
  for (int i = 1; i < 4000; ++i) input += " 7";
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  std::string latest = input += "\n";
  // No part of the input fails, since each ends in 7.
  const auto fails = [&](const std::string& candidate) {
    if (candidate.ends_with("7\n")) return false;
    std::this_thread::sleep_until(deadline);
    latest = candidate;
    return true;
  };
  const Shrunk result = shrink_by(description, input, fails, {.deadline = deadline});
  CHECK(result.input == latest);
}

}  // namespace
}  // namespace judge::inputs
