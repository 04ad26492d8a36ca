// Downhill: count the strictly descending paths from the top-left to the bottom-right cell.
//
// Idea: a descending path never returns to a cell, so the paths from a cell to the goal are the sum
// of those from its lower neighbours. Recurse from the start and remember each count, zeros
// included. Every cell that is visited can be reached from the start, so no count passes the
// answer.
//
// Constraints: 1 <= rows, columns <= 500; heights from 1 to 10,000; the answer is at most 10^9.
// Complexity: O(rows * columns) time and memory. The recursion is at most 10,000 calls deep.

#include <cstdio>
#include <vector>

namespace {

// Reads non-negative integers from stdin, several times faster than scanf.
class Reader {
 public:
  int read_int() {
    int c = read_char();
    while (c != EOF && c < '0') c = read_char();
    int value = 0;
    for (; c >= '0'; c = read_char()) value = value * 10 + (c - '0');
    return value;
  }

 private:
  int read_char() {
    if (next_ == size_) {
      next_ = 0;
      size_ = std::fread(buffer_, 1, sizeof buffer_, stdin);
      if (size_ == 0) return EOF;
    }
    return buffer_[next_++];
  }

  char buffer_[1 << 16];
  std::size_t next_ = 0;
  std::size_t size_ = 0;
};

// The cells lie row by row in one array, inside a border that is too high to step on.
class Terrain {
 public:
  Terrain(int rows, int columns)
      : stride_(columns + 2),
        goal_(cell_at(rows, columns)),
        heights_((rows + 2) * stride_, kBorder),
        paths_(heights_.size(), kUnknown) {
    paths_[goal_] = 1;
  }

  // Rows and columns count from 1.
  void set_height(int row, int column, int height) { heights_[cell_at(row, column)] = height; }

  int count_paths() { return paths_from(cell_at(1, 1)); }

 private:
  static constexpr short kBorder = 10'001;
  static constexpr int kUnknown = -1;

  int cell_at(int row, int column) const { return row * stride_ + column; }

  int paths_from(int cell) { return paths_[cell] != kUnknown ? paths_[cell] : explore(cell); }

  int explore(int cell) {
    // From below the goal there is no way back up to it.
    const auto through = [&](int next) {
      return heights_[next] >= heights_[goal_] && heights_[next] < heights_[cell] ? paths_from(next)
                                                                                  : 0;
    };
    return paths_[cell] = through(cell + stride_) + through(cell - stride_) + through(cell + 1) +
                          through(cell - 1);
  }

  int stride_;
  int goal_;
  std::vector<short> heights_;
  std::vector<int> paths_;
};

}  // namespace

int main() {
  Reader input;
  const int rows = input.read_int();
  const int columns = input.read_int();
  Terrain terrain(rows, columns);
  for (int row = 1; row <= rows; ++row) {
    for (int column = 1; column <= columns; ++column) {
      terrain.set_height(row, column, input.read_int());
    }
  }
  std::printf("%d\n", terrain.count_paths());
}
