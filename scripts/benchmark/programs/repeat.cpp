// Prints the rest of its input as often as the first line says.
#include <unistd.h>

#include <cstdio>

char block[1 << 20];

int main() {
  int times = 0;
  if (std::scanf("%d\n", &times) != 1) return 1;
  const long size = std::fread(block, 1, sizeof block, stdin);
  while (times-- > 0) {
    if (write(1, block, size) != size) return 1;
  }
}
