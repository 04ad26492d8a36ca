#include <cstdio>

[[gnu::used]] const char mark[] = "benchmark program add";

int main() {
  long a = 0;
  long b = 0;
  if (std::scanf("%ld %ld", &a, &b) == 2) std::printf("%ld\n", a + b);
}
