#include "compare/cursor.h"

#include <algorithm>
#include <cstring>

#include "compare/scan.h"

namespace judge {

void Cursor::fill(std::size_t wanted) {
  while (end_ - at_ < wanted && !ended_) {
    if (sizeof buffer_ - end_ < kBlock / 2) drop_old_bytes();
    const std::size_t room = std::min(sizeof buffer_ - end_, kBlock);
    const std::size_t count = stream_.read({buffer_ + end_, room});
    end_ += count;
    ended_ = count == 0;
  }
}

void Cursor::drop_old_bytes() {
  const std::string_view old(buffer_, at_ - kReach);
  const std::size_t lines = count_line_ends(old);
  dropped_ += old.size();
  dropped_lines_ += lines;
  dropped_of_last_line_ =
      lines == 0 ? dropped_of_last_line_ + old.size() : old.size() - old.rfind('\n') - 1;
  at_ -= old.size();
  end_ -= old.size();
  std::memmove(buffer_, buffer_ + old.size(), end_);
}

std::uint64_t Cursor::line() const { return dropped_lines_ + count_line_ends(behind()) + 1; }

std::uint64_t Cursor::column() const {
  const std::size_t line_end = behind().rfind('\n');
  return line_end == std::string_view::npos ? dropped_of_last_line_ + at_ + 1 : at_ - line_end;
}

}  // namespace judge
