// Walks every path, one step at a time. Exponential.

#include <cstdio>

constexpr int kModulus = 1'000'000'007;

int columns, rows;
bool flooded[101][101];

long long paths_from(int x, int y) {
  if (x > columns || y > rows || flooded[x][y]) return 0;
  if (x == columns && y == rows) return 1;
  return paths_from(x + 1, y) + paths_from(x, y + 1);
}

int main() {
  int puddles = 0;
  std::scanf("%d %d %d", &columns, &rows, &puddles);
  for (int x = 0, y = 0; puddles > 0; --puddles) {
    std::scanf("%d %d", &x, &y);
    flooded[x][y] = true;
  }
  std::printf("%lld\n", paths_from(1, 1) % kModulus);
}
