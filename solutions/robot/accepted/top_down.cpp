// Remembers the best sum onwards from each cell, for each move that can enter it. O(rows *
// columns). The recursion goes a million calls deep, so it needs the large stack that judges give.

#include <cstdio>

constexpr int kUnreachable = -1'000'000'000;

int rows, columns;
int values[1000][1000];
bool known[1000][1000][3];
int memo[1000][1000][3];

enum Move { Down, Left, Right };

int larger(int a, int b) { return a > b ? a : b; }

int best_from(int row, int column, Move came) {
  if (row == rows || column < 0 || column == columns) return kUnreachable;
  if (row == rows - 1 && column == columns - 1) return values[row][column];
  if (known[row][column][came]) return memo[row][column][came];
  known[row][column][came] = true;
  int rest = kUnreachable;
  if (came != Right) rest = larger(rest, best_from(row, column - 1, Left));
  if (came != Left) rest = larger(rest, best_from(row, column + 1, Right));
  rest = larger(rest, best_from(row + 1, column, Down));
  return memo[row][column][came] = values[row][column] + rest;
}

int main() {
  std::scanf("%d %d", &rows, &columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) std::scanf("%d", &values[row][column]);
  }
  std::printf("%d\n", best_from(0, 0, Down));
}
