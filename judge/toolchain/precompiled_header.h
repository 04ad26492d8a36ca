#pragma once

#include <sys/types.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "toolchain/cache_store.h"
#include "toolchain/installation.h"

namespace judge {

/// <bits/stdc++.h>, precompiled for each compiler and set of flags. Making one takes several
/// seconds, so that happens in the background and no verdict waits for it.
class PrecompiledHeaders {
 public:
  explicit PrecompiledHeaders(CacheStore& cache) : cache_(cache) {}
  /// After Ctrl-C, ends the jobs. Otherwise they outlive the judge.
  ~PrecompiledHeaders();

  /// A folder for -I, when the header is ready.
  std::optional<std::string> find(const Language& language, const Installation& installation) const;
  /// Starts making it, unless that was tried or the compiler is not GCC.
  void prepare(const Language& language, const Installation& installation);

 private:
  Path folder_of(const Language& language, const Installation& installation) const;

  CacheStore& cache_;
  std::mutex mutex_;
  std::map<Path, pid_t> jobs_;
};

}  // namespace judge
