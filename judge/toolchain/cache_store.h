#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace judge {

/// The cache folder, which several judges may share. Everything in it can be made again.
/// Entries appear by rename, and are removed only while no other judge has the cache open.
class CacheStore {
 public:
  /// Where the folder cannot be written, a temporary one stands in for it.
  CacheStore();

  /// PART is builds, headers, inputs, results, tools or tmp.
  Path part(const std::string& name) const;
  const Path& root() const { return root_; }
  bool is_temporary() const { return temporary_.has_value(); }

  void note_growth() { grown_ = true; }
  /// Keeps an entry from being among the first to go.
  static void note_use(const std::string& entry);

  struct PartUsage {
    std::string name;
    std::size_t entries = 0;
    std::uint64_t bytes = 0;
  };
  std::vector<PartUsage> usage() const;

  /// After growth, removes the entries used longest ago until `limit` bytes are left.
  /// The caller must be done with the cache.
  void trim(std::uint64_t limit);
  /// Returns false when another judge is using the cache.
  bool clear();

 private:
  bool lock_alone();

  std::optional<TemporaryFolder> temporary_;
  Path root_;
  Fd lock_;
  std::atomic<bool> grown_ = false;
};

}  // namespace judge
