#include <cstdio>

char block[1 << 16];

int main() {
  while (const auto size = std::fread(block, 1, sizeof block, stdin)) {
    std::fwrite(block, 1, size, stdout);
  }
}
