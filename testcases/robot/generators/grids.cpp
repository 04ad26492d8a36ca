// Prints a large grid.
//
//   grids random ROWS COLUMNS LOW HIGH SEED   values at random from LOW to HIGH
//   grids trail ROWS COLUMNS LOW HIGH SEED    those values along one random path, and -100
//   elsewhere
//
// The arguments alone decide the bytes, on every compiler.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int count, char** arguments) {
  const std::string_view shape = count == 7 ? arguments[1] : "";
  if (shape != "random" && shape != "trail") {
    std::fputs("usage: grids random|trail ROWS COLUMNS LOW HIGH SEED\n", stderr);
    return 2;
  }
  const int rows = std::atoi(arguments[2]), columns = std::atoi(arguments[3]);
  const int low = std::atoi(arguments[4]), high = std::atoi(arguments[5]);

  // A 64-bit linear congruential generator: the standard distributions differ between libraries.
  std::uint64_t state = std::atoi(arguments[6]);
  const auto between = [&state](int least, int most) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return least + static_cast<int>((state >> 33) % (most - least + 1));
  };

  std::printf("%d %d\n", rows, columns);
  int entry = 0;
  for (int row = 0; row < rows; ++row) {
    const int exit = row + 1 == rows ? columns - 1 : between(0, columns - 1);
    for (int column = 0; column < columns; ++column) {
      const bool on_trail = (column - entry) * (column - exit) <= 0;
      const int value = shape == "random" || on_trail ? between(low, high) : -100;
      std::printf("%d%c", value, column + 1 < columns ? ' ' : '\n');
    }
    entry = exit;
  }
}
