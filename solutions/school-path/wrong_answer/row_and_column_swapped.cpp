// Mistake: reads a puddle as "row column".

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
    flooded[y][x] = true;
  }
  paths[0][1] = 1;
  for (int x = 1; x <= columns; ++x) {
    for (int y = 1; y <= rows; ++y) {
      if (!flooded[x][y]) paths[x][y] = (paths[x - 1][y] + paths[x][y - 1]) % kModulus;
    }
  }
  std::printf("%d\n", paths[columns][rows]);
}
