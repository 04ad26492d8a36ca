// Mistake: a breadth-first search that queues a cell once for every path to it.

#include <cstdio>
#include <deque>

constexpr int kSteps[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

int rows, columns;
int heights[500][500];

struct Cell {
  int row, column;
};

int count_paths() {
  int paths = 0;
  std::deque<Cell> queue = {{0, 0}};
  for (; !queue.empty(); queue.pop_front()) {
    const auto [row, column] = queue.front();
    if (row == rows - 1 && column == columns - 1) ++paths;
    for (const auto& step : kSteps) {
      const int r = row + step[0], c = column + step[1];
      if (r < 0 || r >= rows || c < 0 || c >= columns) continue;
      if (heights[r][c] < heights[row][column]) queue.push_back({r, c});
    }
  }
  return paths;
}

int main() {
  std::scanf("%d %d", &rows, &columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) std::scanf("%d", &heights[row][column]);
  }
  std::printf("%d\n", count_paths());
}
