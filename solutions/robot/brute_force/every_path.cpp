// Tries every path that repeats no cell. Exponential.

#include <cstdio>

constexpr int kUnreachable = -1'000'000'000;

int rows, columns;
int values[1000][1000];
bool on_path[1000][1000];

int larger(int a, int b) { return a > b ? a : b; }

int best_from(int row, int column) {
  if (row == rows || column < 0 || column == columns || on_path[row][column]) return kUnreachable;
  if (row == rows - 1 && column == columns - 1) return values[row][column];
  on_path[row][column] = true;
  const int sideways = larger(best_from(row, column - 1), best_from(row, column + 1));
  const int rest = larger(sideways, best_from(row + 1, column));
  on_path[row][column] = false;
  return values[row][column] + rest;
}

int main() {
  std::scanf("%d %d", &rows, &columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) std::scanf("%d", &values[row][column]);
  }
  std::printf("%d\n", best_from(0, 0));
}
