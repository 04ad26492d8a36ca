// Mistake: lets the robot stop anywhere in the last row.

#include <cstdio>

constexpr int kUnreachable = -1'000'000'000;

int values[1002], best[1002], rightwards[1002], leftwards[1002];

int larger(int a, int b) { return a > b ? a : b; }

int main() {
  int rows = 0, columns = 0;
  std::scanf("%d %d", &rows, &columns);
  rightwards[0] = leftwards[columns + 1] = kUnreachable;
  for (int c = 2; c <= columns; ++c) best[c] = kUnreachable;
  for (int row = 1; row <= rows; ++row) {
    for (int c = 1; c <= columns; ++c) std::scanf("%d", &values[c]);
    for (int c = 1; c <= columns; ++c)
      rightwards[c] = larger(best[c], rightwards[c - 1]) + values[c];
    for (int c = columns; c >= 1; --c) leftwards[c] = larger(best[c], leftwards[c + 1]) + values[c];
    for (int c = 1; c <= columns; ++c) best[c] = larger(rightwards[c], leftwards[c]);
  }
  int answer = kUnreachable;
  for (int c = 1; c <= columns; ++c) answer = larger(answer, best[c]);
  std::printf("%d\n", answer);
}
