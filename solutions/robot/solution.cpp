// Steering the Robot: the greatest sum of a path that moves left, right or down and repeats no
// cell.
//
// Idea: within a row the robot cannot turn round, so it reaches a cell either moving right or
// moving left from where it came down. One sweep in each direction finds the best of each kind. The
// sweeps must not see each other's results, or a cell would count twice.
//
// Constraints: 1 <= rows, columns <= 1,000; values from -100 to 100, so a sum lies within +-10^8.
// Complexity: O(rows * columns) time, O(columns) memory.

#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

// Below every real sum, even after a whole row is added to it, and far from overflow.
constexpr int kUnreachable = -1'000'000'000;

// Reads integers from stdin, several times faster than scanf.
class Reader {
 public:
  int read_int() {
    int c = read_char();
    while (c != EOF && c < '-') c = read_char();
    const bool negative = c == '-';
    int value = negative ? 0 : c - '0';
    while ((c = read_char()) >= '0') value = value * 10 + (c - '0');
    return negative ? -value : value;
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

// Given the best sum of a path to each cell of the row above, returns the same for this row.
std::vector<int> descend(const std::vector<int>& above, const std::vector<int>& values) {
  const int columns = static_cast<int>(values.size());
  std::vector<int> best(columns);
  int moving_right = kUnreachable;
  for (int column = 0; column < columns; ++column) {
    moving_right = std::max(moving_right, above[column]) + values[column];
    best[column] = moving_right;
  }
  int moving_left = kUnreachable;
  for (int column = columns - 1; column >= 0; --column) {
    moving_left = std::max(moving_left, above[column]) + values[column];
    best[column] = std::max(best[column], moving_left);
  }
  return best;
}

}  // namespace

int main() {
  Reader input;
  const int rows = input.read_int();
  const int columns = input.read_int();
  // The robot comes down into the first row at the first column, and nowhere else.
  std::vector<int> best(columns, kUnreachable);
  best.front() = 0;
  std::vector<int> values(columns);
  for (int row = 0; row < rows; ++row) {
    for (int& value : values) value = input.read_int();
    best = descend(best, values);
  }
  std::printf("%d\n", best.back());
}
