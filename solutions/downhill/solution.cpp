// Downhill: count the strictly descending paths from the top-left to the bottom-right cell.
//
// Idea: the paths from a cell to the goal are the sum of those from its lower neighbours. So take
// the cells from low to high, and every count that is needed is already final. Heights are small
// integers, so one list of cells for each height does the sorting.
//
// Constraints: 1 <= rows, columns <= 500; heights from 1 to 10,000; the answer is at most 10^9.
// Complexity: O(rows * columns + heights) time and memory.

#include <cstdio>
#include <utility>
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

constexpr short kHighest = 10'000;

// `heights` holds the map row by row, `stride` apart, inside a border that is higher than any cell.
unsigned count_paths(const std::vector<short>& heights, int stride) {
  const int start = stride + 1;
  const int goal = static_cast<int>(heights.size()) - 1 - start;

  // The cells of each height form a linked list. Cell 0, on the border, ends it.
  std::vector<int> first(kHighest + 2);
  std::vector<int> next(heights.size());
  for (int cell = start; cell <= goal; ++cell)
    next[cell] = std::exchange(first[heights[cell]], cell);

  // A count may wrap round, but only in a cell that the start cannot reach.
  std::vector<unsigned> paths(heights.size());
  paths[goal] = 1;
  for (int height = heights[goal] + 1; height <= heights[start]; ++height) {
    const auto through = [&](int cell) { return paths[cell] * (heights[cell] < height); };
    for (int cell = first[height]; cell != 0; cell = next[cell]) {
      paths[cell] =
          through(cell - 1) + through(cell + 1) + through(cell - stride) + through(cell + stride);
    }
  }
  return paths[start];
}

}  // namespace

int main() {
  Reader input;
  const int rows = input.read_int();
  const int columns = input.read_int();
  const int stride = columns + 2;
  std::vector<short> heights((rows + 2) * stride, kHighest + 1);
  for (int row = 1; row <= rows; ++row) {
    for (int column = 1; column <= columns; ++column) {
      heights[row * stride + column] = static_cast<short>(input.read_int());
    }
  }
  std::printf("%u\n", count_paths(heights, stride));
}
