#include "base/hash.h"

#include <fmt/format.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/files.h"

namespace judge {

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Digest hash(std::string_view bytes) {
  const XXH128_hash_t value = XXH3_128bits(bytes.data(), bytes.size());
  return {value.high64, value.low64};
}

Digest hash(Stream& stream) {
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  char block[64 * kKiB];
  while (const std::size_t count = stream.read(block)) XXH3_128bits_update(&state, block, count);
  const XXH128_hash_t value = XXH3_128bits_digest(&state);
  return {value.high64, value.low64};
}

Digest hash_from_start(int file) {
  lseek(file, 0, SEEK_SET);
  FdStream bytes(file);
  return hash(bytes);
}

Digest hash_file(const std::string& path) { return hash_from_start(open_file(path).get()); }

Digest file_stamp(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  Fingerprint stamp;
  stamp.add(status.st_dev).add(status.st_ino).add(status.st_size);
  stamp.add(status.st_mtim.tv_sec).add(status.st_mtim.tv_nsec);
  stamp.add(status.st_ctim.tv_sec).add(status.st_ctim.tv_nsec);
  return stamp.digest();
}

}  // namespace judge
