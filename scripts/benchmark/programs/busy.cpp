// Computes for the number of steps in its input.
#include <cstdio>

[[gnu::used]] const char mark[] = "benchmark program busy";

int main() {
  long steps = 0;
  if (std::scanf("%ld", &steps) != 1) return 0;
  unsigned long state = 1;
  while (steps-- > 0) state = (state ^ (state >> 7)) * 0x9E3779B97F4A7C15;
  std::puts(state == 0 ? "stuck" : "done");
}
