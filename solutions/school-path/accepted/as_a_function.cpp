// Only the function, as Programmers takes it: the judge supplies `main`. O(m * n).

#include <vector>

// The site fixes this signature.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
int solution(int m, int n, std::vector<std::vector<int>> puddles) {
  constexpr int kModulus = 1'000'000'007;
  constexpr int kPuddle = -1;
  std::vector<std::vector<int>> paths(m + 1, std::vector<int>(n + 1));
  for (const std::vector<int>& puddle : puddles) paths[puddle[0]][puddle[1]] = kPuddle;
  paths[0][1] = 1;
  for (int x = 1; x <= m; ++x) {
    for (int y = 1; y <= n; ++y) {
      paths[x][y] = paths[x][y] == kPuddle ? 0 : (paths[x - 1][y] + paths[x][y - 1]) % kModulus;
    }
  }
  return paths[m][n];
}
