// Mistake: the leftward sweep builds on the rightward one, so the robot turns round within a row.

#include <cstdio>

constexpr int kUnreachable = -1'000'000'000;

int values[1002], best[1002];

int larger(int a, int b) { return a > b ? a : b; }

int main() {
  int rows = 0, columns = 0;
  std::scanf("%d %d", &rows, &columns);
  best[0] = kUnreachable;
  for (int c = 2; c <= columns; ++c) best[c] = kUnreachable;
  for (int row = 1; row <= rows; ++row) {
    for (int c = 1; c <= columns; ++c) std::scanf("%d", &values[c]);
    for (int c = 1; c <= columns; ++c) best[c] = larger(best[c], best[c - 1]) + values[c];
    for (int c = columns - 1; c >= 1; --c) best[c] = larger(best[c], best[c + 1] + values[c]);
  }
  std::printf("%d\n", best[columns]);
}
