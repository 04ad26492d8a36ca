// Prints a large map. A random one almost never has a path, so each shape is built around its
// paths.
//
//   maps snake ROWS COLUMNS CELLS      one path of that many cells, winding left and right
//   maps spiral ROWS COLUMNS PITCH     one path that winds in to the centre and out again
//   maps maze ROWS COLUMNS GAPS        a maze whose gaps make paths of many lengths
//   maps dead-end ROWS COLUMNS TURNS   a lane to the goal, beside a slope that leads nowhere
//   maps plain ROWS COLUMNS SPREAD     heights at random from the highest SPREAD
//
// Further words turn the map without changing its answer: `transposed`, and `reversed` (each path
// runs backwards). The arguments alone decide the bytes, on every compiler.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

constexpr int kHighest = 10'000;

// A 64-bit linear congruential generator: the standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(int bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int>((state_ >> 33) % bound);
  }

 private:
  std::uint64_t state_;
};

struct Cell {
  int row = 0;
  int column = 0;

  Cell operator+(Cell step) const { return {row + step.row, column + step.column}; }
};

constexpr Cell kRight{0, 1}, kDown{1, 0}, kLeft{0, -1}, kUp{-1, 0};
constexpr Cell kClockwise[] = {kRight, kDown, kLeft, kUp};

// While a shape is being dug, a cell is rock or open. Heights come afterwards.
constexpr int kRock = -1, kOpen = 0;

struct Map {
  Map(int row_count, int column_count)
      : rows(row_count), columns(column_count), cells(rows * columns, kRock) {}

  int& operator[](Cell cell) { return cells[cell.row * columns + cell.column]; }
  bool has(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.column >= 0 && cell.column < columns;
  }
  bool is(Cell cell, int value) { return has(cell) && (*this)[cell] == value; }
  Cell goal() const { return {rows - 1, columns - 1}; }
  Cell opposite(Cell cell) const { return {rows - 1 - cell.row, columns - 1 - cell.column}; }

  // Opens a straight line, both ends included, and returns its far end.
  Cell dig(Cell cell, Cell step, int length) {
    (*this)[cell] = kOpen;
    for (; length > 0; --length) (*this)[cell = cell + step] = kOpen;
    return cell;
  }

  int rows;
  int columns;
  std::vector<int> cells;
};

// Makes the open cells rise with their distance from the goal, by 1 to `steepest` a step. Every
// other cell becomes a pit or a peak, which no path to the goal crosses.
void raise_from_goal(Map& map, int steepest, Random& random) {
  std::vector<std::vector<Cell>> at_height(kHighest + steepest + 1);
  at_height[1].push_back(map.goal());
  for (int height = 1; height <= kHighest; ++height) {
    for (const Cell cell : at_height[height]) {
      if (map[cell] != kOpen) continue;
      map[cell] = height;
      for (const Cell step : kClockwise) {
        if (!map.is(cell + step, kOpen)) continue;
        at_height[height + 1 + random.below(steepest)].push_back(cell + step);
      }
    }
  }
  for (int& height : map.cells) {
    if (height == kRock || height == kOpen) height = random.below(2) == 0 ? 1 : kHighest;
  }
}

void snake(Map& map, int cells, Random& random) {
  const int width = map.columns - 1;
  Cell head = map.dig({}, kRight, width);
  for (int spare = (cells - map.rows - width) / 2; spare > 0; spare -= width) {
    const int reach = spare < width ? spare : width;
    head = map.dig(map.dig(head, kDown, 2), kLeft, reach);
    head = map.dig(map.dig(head, kDown, 2), kRight, reach);
  }
  map.dig(head, kDown, map.rows - 1 - head.row);
  raise_from_goal(map, 1, random);
}

// Two arms wind inwards, one from the start and its mirror image from the goal, and are joined.
void spiral(Map& map, int pitch, Random& random) {
  Cell head;
  for (int leg = 0;; ++leg) {
    const int side = leg % 2 == 0 ? map.columns : map.rows;
    const int length = side - 1 - (leg == 0 ? 0 : (leg - 1) / 2 * 2 + 1) * pitch;
    if (length < pitch) break;
    map.dig(map.opposite(head), kClockwise[(leg + 2) % 4], length);
    head = map.dig(head, kClockwise[leg % 4], length);
  }
  const Cell other = map.opposite(head);
  head = map.dig(head, other.row > head.row ? kDown : kUp, std::abs(other.row - head.row));
  map.dig(head, other.column > head.column ? kRight : kLeft, std::abs(other.column - head.column));
  raise_from_goal(map, 1, random);
}

void maze(Map& map, int gaps, Random& random) {
  // A depth-first walk that opens a cell only when that closes no loop.
  std::vector<Cell> pending = {map.goal()};
  while (!pending.empty()) {
    const Cell cell = pending.back();
    pending.pop_back();
    int open_neighbours = 0;
    for (const Cell step : kClockwise) open_neighbours += map.is(cell + step, kOpen) ? 1 : 0;
    if (!map.is(cell, kRock) || open_neighbours > 1) continue;
    map[cell] = kOpen;
    const int first = random.below(4);
    for (int i = 0; i < 4; ++i) pending.push_back(cell + kClockwise[(first + i) % 4]);
  }
  map.dig({}, kRight, 2);
  for (; gaps > 0; --gaps) map.cells[random.below(map.rows * map.columns)] = kOpen;
  raise_from_goal(map, 4, random);
}

// A lane two cells wide runs down the left side and along the bottom. A wall with one gate, in the
// first row, parts it from a slope that holds astronomically many paths. The slope's first `turns`
// rows wind back and forth, so that those paths have thousands of different lengths.
void dead_end(Map& map, int turns, Random& random) {
  const int width = map.columns - 3;
  for (int row = 0; row < map.rows; ++row) {
    for (int column = 0; column < map.columns; ++column) {
      const bool in_lane = column < 2 || row >= map.rows - 2;
      const bool in_wall = !in_lane && (column == 2 || row == map.rows - 3);
      const int across = column - 3;
      int& height = map[{row, column}];
      if (in_wall && row > 0) {
        height = kHighest;
      } else if (in_lane || in_wall || turns == 0) {
        height = kHighest - 10 * (row + column) - random.below(10);
      } else if (row < turns) {
        height = kHighest - 40 - row * width - (row % 2 == 0 ? across : width - 1 - across);
      } else {
        height = kHighest - 40 - turns * width - (row - turns) - across;
      }
    }
  }
}

void plain(Map& map, int spread, Random& random) {
  for (int& height : map.cells) height = kHighest - random.below(spread);
}

void print(Map& map, bool transposed, bool reversed) {
  const int rows = transposed ? map.columns : map.rows;
  const int columns = transposed ? map.rows : map.columns;
  std::printf("%d %d\n", rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Cell cell = transposed ? Cell{column, row} : Cell{row, column};
      const int height = reversed ? kHighest + 1 - map[map.opposite(cell)] : map[cell];
      std::printf("%d%c", height, column + 1 < columns ? ' ' : '\n');
    }
  }
}

constexpr struct {
  std::string_view name;
  void (*build)(Map&, int, Random&);
} kShapes[] = {
    {"snake", snake}, {"spiral", spiral}, {"maze", maze}, {"dead-end", dead_end}, {"plain", plain}};

}  // namespace

int main(int count, char** arguments) {
  const auto has_word = [&](std::string_view word) {
    for (int i = 5; i < count; ++i) {
      if (arguments[i] == word) return true;
    }
    return false;
  };
  for (const auto& shape : kShapes) {
    if (count < 5 || arguments[1] != shape.name) continue;
    Map map(std::atoi(arguments[2]), std::atoi(arguments[3]));
    const int parameter = std::atoi(arguments[4]);
    Random random(parameter);
    shape.build(map, parameter, random);
    print(map, has_word("transposed"), has_word("reversed"));
    return 0;
  }
  std::fputs("usage: maps SHAPE ROWS COLUMNS NUMBER [transposed] [reversed]\n", stderr);
  return 2;
}
