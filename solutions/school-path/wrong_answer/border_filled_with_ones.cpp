// Mistake: gives every dry cell of the first row and column one path, even behind a puddle.

#include <cstdio>

constexpr int kModulus = 1'000'000'007;

int columns, rows;
bool flooded[101][101];
int paths[101][101];

int main() {
  int puddles = 0;
  std::scanf("%d %d %d", &columns, &rows, &puddles);
  for (int x = 0, y = 0; puddles > 0; --puddles) {
    std::scanf("%d %d", &x, &y);
    flooded[x][y] = true;
  }
  for (int x = 1; x <= columns; ++x) {
    for (int y = 1; y <= rows; ++y) {
      if (flooded[x][y]) continue;
      paths[x][y] = x == 1 || y == 1 ? 1 : (paths[x - 1][y] + paths[x][y - 1]) % kModulus;
    }
  }
  std::printf("%d\n", paths[columns][rows]);
}
