// The Way to School: count the right-or-down paths across a grid that avoid the puddles.
//
// Idea: a path enters a cell from above or from the left, so the cell's count is the sum of those
// two counts, or 0 in a puddle. One row of counts is enough: before a cell is updated, its slot
// still holds the count of the cell above.
//
// Constraints: 1 <= columns, rows <= 100.
// Complexity: O(columns * rows) time and memory.

#include <cstdio>
#include <vector>

namespace {

constexpr int kModulus = 1'000'000'007;

// flooded[row][column], counted from 0.
using Town = std::vector<std::vector<bool>>;

int count_paths(const Town& flooded) {
  std::vector<int> paths(flooded.front().size());
  paths.front() = 1;
  for (const std::vector<bool>& row : flooded) {
    int from_left = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      // Both terms are below the modulus, so their sum fits in an int.
      paths[column] = row[column] ? 0 : (paths[column] + from_left) % kModulus;
      from_left = paths[column];
    }
  }
  return paths.back();
}

}  // namespace

int main() {
  int columns = 0, rows = 0, puddles = 0;
  if (std::scanf("%d %d %d", &columns, &rows, &puddles) != 3) return 1;
  Town flooded(rows, std::vector<bool>(columns));
  for (int i = 0; i < puddles; ++i) {
    int column = 0, row = 0;
    if (std::scanf("%d %d", &column, &row) != 2) return 1;
    flooded[row - 1][column - 1] = true;
  }
  std::printf("%d\n", count_paths(flooded));
}
