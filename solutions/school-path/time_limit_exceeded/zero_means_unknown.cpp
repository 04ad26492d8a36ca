// Mistake: 0 stands for "not computed yet", so cells with no path are searched again and again.

#include <cstdio>

constexpr int kModulus = 1'000'000'007;

int columns, rows;
bool flooded[101][101];
int memo[101][101];

int paths_from(int x, int y) {
  if (x > columns || y > rows || flooded[x][y]) return 0;
  if (x == columns && y == rows) return 1;
  if (memo[x][y] == 0) memo[x][y] = (paths_from(x + 1, y) + paths_from(x, y + 1)) % kModulus;
  return memo[x][y];
}

int main() {
  int puddles = 0;
  std::scanf("%d %d %d", &columns, &rows, &puddles);
  for (int x = 0, y = 0; puddles > 0; --puddles) {
    std::scanf("%d %d", &x, &y);
    flooded[x][y] = true;
  }
  std::printf("%d\n", paths_from(1, 1));
}
