#pragma once

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace judge {

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;

/// Owns a file descriptor. Every descriptor made here is close-on-exec.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    reset(std::exchange(other.fd_, -1));
    return *this;
  }
  ~Fd() { reset(); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  void reset(int fd = -1) {
    if (fd_ >= 0) ::close(fd_);
    fd_ = fd;
  }

 private:
  int fd_ = -1;
};

/// Another descriptor for the same open file, with the same position; a closed one for -1.
Fd duplicate(int fd);

struct Pipe {
  Fd read;
  Fd write;
};
Pipe make_pipe();

/// An unnamed file in memory that holds `content`, positioned at its start.
Fd memory_file(std::string_view content = {});
/// Makes a memory file unchangeable for everyone, and rewinds it.
void seal(int memory_file);

/// Reads once; 0 means the end. Throws Interrupted after Ctrl-C.
std::size_t read_some(int fd, std::span<char> buffer);
void write_all(int fd, std::string_view bytes);
/// Up to `limit` bytes from the start of a regular file, whose position is left alone.
std::string read_head(int fd, std::size_t limit);
inline std::string read_whole(int fd) { return read_head(fd, SIZE_MAX); }
std::uint64_t size_of(int fd);

}  // namespace judge
