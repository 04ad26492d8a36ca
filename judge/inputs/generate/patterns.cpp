#include "inputs/generate/patterns.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "inputs/generate/long_lists.h"
#include "inputs/generate/numbers.h"
#include "inputs/validate/list_rules.h"

namespace judge::inputs {
namespace {

using Point = std::array<std::int64_t, 2>;

bool mirror(std::vector<std::int64_t>& values, Pattern pattern) {
  const std::size_t side = side_of_square(values.size());
  if (pattern == Pattern::Symmetric && side * side != values.size()) return false;
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = values[std::min(i, mirror_of(i, values.size(), pattern))];
  return true;
}

/// Only the brackets that cannot stay are turned round.
bool balance(std::vector<std::int64_t>& brackets) {
  std::size_t open = 0;
  for (std::size_t i = 0; i < brackets.size(); ++i) {
    if (open == 0 || open >= brackets.size() - i) brackets[i] = open == 0 ? 0 : 1;
    open = brackets[i] == 0 ? open + 1 : open - 1;
  }
  return open == 0;
}

/// Short steps in different directions, and then the same steps back, go round a convex polygon.
/// Any of its corners form one too.
std::vector<Point> convex_corners(Dice& random, std::size_t count) {
  const std::int64_t reach = narrow(whole_root(count, 2)) + random.in({1, 3});
  const auto comes_first = [](const Point& a, const Point& b) { return a[0] * b[1] > a[1] * b[0]; };
  std::set<Point, decltype(comes_first)> steps;
  for (const std::size_t wanted = count / 2 + 1 + random.below(count / 4 + 1);
       steps.size() < wanted;) {
    const Point step{random.in({0, reach}), random.in({-reach, reach})};
    if (step > Point()) steps.insert(step);
  }
  std::vector<Point> corners;
  Point at{};
  std::size_t left = 2 * steps.size();
  for (const int sign : {1, -1}) {
    for (const Point& step : steps) {
      at = {at[0] + sign * step[0], at[1] + sign * step[1]};
      if (random.below(left--) < count - corners.size()) corners.push_back(at);
    }
  }
  std::ranges::rotate(corners, corners.begin() + random.in({0, std::ssize(corners) - 1}));
  return corners;
}

/// A line meets a parabola modulo a prime at most twice.
std::vector<Point> points_on_parabola(Dice& random, std::size_t count) {
  auto prime = static_cast<std::int64_t>(count + random.below(2 * count));
  while (!is_prime(prime)) ++prime;
  const Wide factor = random.in({1, prime - 1});
  std::vector<Point> points;
  for (const std::int64_t x : shuffled_distinct(random, {0, prime - 1}, count))
    points.push_back({x, narrow(factor * x * x % prime)});
  return points;
}

/// Each axis is moved into its range: to near zero, or stretched over all of it.
bool place(Dice& random, const std::vector<Point>& points, std::span<const Column> columns) {
  const bool stretches = random.percent(25);
  for (const std::size_t axis : {0, 1}) {
    const auto [least, most] = std::ranges::minmax(points, {}, [&](auto& at) { return at[axis]; });
    const Wide width = std::max<Wide>(most[axis] - least[axis], 1);
    const Range range = columns[axis].range;
    if (width >= range.size()) return false;
    const Wide scale = stretches ? (range.size() - 1) / width : 1;
    const Wide start = Range{range.low, narrow(range.high - scale * width)}.nearest(-width / 2);
    for (std::size_t i = 0; i < points.size(); ++i)
      (*columns[axis].values)[i] = narrow(start + scale * (points[i][axis] - least[axis]));
  }
  return true;
}

}  // namespace

bool arrange(Dice& random, Pattern pattern, std::span<const Column> columns) {
  std::vector<std::int64_t>& first = *columns[0].values;
  if (pattern == Pattern::Balanced) return balance(first);
  if (pattern < Pattern::Convex) return mirror(first, pattern);
  const auto make = pattern == Pattern::Convex ? convex_corners : points_on_parabola;
  return first.empty() || place(random, make(random, first.size()), columns);
}

}  // namespace judge::inputs
