// Mistake: reads the number of columns first.

#include <cstdio>

constexpr int kSteps[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

int rows, columns;
int heights[500][500];
bool known[500][500];
unsigned memo[500][500];

unsigned paths_from(int row, int column) {
  if (row == rows - 1 && column == columns - 1) return 1;
  if (known[row][column]) return memo[row][column];
  known[row][column] = true;
  unsigned paths = 0;
  for (const auto& step : kSteps) {
    const int r = row + step[0], c = column + step[1];
    if (r < 0 || r >= rows || c < 0 || c >= columns) continue;
    if (heights[r][c] < heights[row][column]) paths += paths_from(r, c);
  }
  return memo[row][column] = paths;
}

int main() {
  std::scanf("%d %d", &columns, &rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) std::scanf("%d", &heights[row][column]);
  }
  std::printf("%u\n", paths_from(0, 0));
}
