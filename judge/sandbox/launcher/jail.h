#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fd.h"
#include "sandbox/launcher/place.h"

namespace judge::launcher {

/// Inside a mount namespace: a read-only tree that holds nothing but the view, with a scratch
/// file system of limited size at /tmp.
class Jail : public Place {
 public:
  Jail();
  void arrange(const View& view) override;
  Access access(const View& view) const override;
  bool empty_scratch() override;

 private:
  void mount_memory(const std::string& path, const std::string& options);
  /// An empty folder to hang other mounts from, read-only once they are there.
  void mount_skeleton(const std::string& path);
  void bind(const std::string& path, bool writable);
  void show(const View& view);
  /// Changes whenever the scratch file system gains a file or its working folder is touched.
  std::pair<std::uint64_t, std::uint64_t> scratch_state() const;

  std::vector<std::string> skeletons_;
  Fd scratch_folder_;
  std::pair<std::uint64_t, std::uint64_t> clean_state_;
};

}  // namespace judge::launcher
