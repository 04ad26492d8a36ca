// Checks the one promise that input.spec cannot express: the answer is at most 10^9.

#include <cstdio>
#include <vector>

namespace {

constexpr long long kMostPaths = 1'000'000'000;

class Terrain {
 public:
  bool read() {
    if (std::scanf("%d %d", &rows_, &columns_) != 2) return false;
    if (rows_ < 1 || rows_ > 500 || columns_ < 1 || columns_ > 500) return false;
    heights_.resize(rows_ * columns_);
    for (int& height : heights_) {
      if (std::scanf("%d", &height) != 1) return false;
    }
    paths_.assign(heights_.size(), kUnknown);
    paths_.back() = 1;
    return true;
  }

  // The paths from `cell` to the goal. Counting stops just past the bound, so it cannot overflow.
  long long paths_from(int cell) {
    if (paths_[cell] != kUnknown) return paths_[cell];
    const auto through = [&](bool exists, int next) {
      return exists && heights_[next] < heights_[cell] ? paths_from(next) : 0;
    };
    const int row = cell / columns_, column = cell % columns_;
    const long long paths =
        through(column > 0, cell - 1) + through(column + 1 < columns_, cell + 1) +
        through(row > 0, cell - columns_) + through(row + 1 < rows_, cell + columns_);
    return paths_[cell] = paths > kMostPaths ? kMostPaths + 1 : paths;
  }

 private:
  static constexpr long long kUnknown = -1;

  int rows_ = 0;
  int columns_ = 0;
  std::vector<int> heights_;
  std::vector<long long> paths_;
};

int reject(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  return 1;
}

}  // namespace

int main() {
  Terrain terrain;
  if (!terrain.read()) return reject("this is not a map of at most 500 x 500 heights");
  if (terrain.paths_from(0) > kMostPaths) {
    return reject("the map has more than 1,000,000,000 paths, the most that the statement allows");
  }
}
