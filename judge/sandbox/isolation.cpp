#include "sandbox/isolation.h"

#include <fmt/format.h>

#include "base/text.h"

namespace judge {

std::vector<Checkup> describe(const Layers& layers) {
  return {
      {"limits", true, "time, memory, output and processes", ""},
      {"seccomp", layers.seccomp, "no network, tracing or changes to file attributes",
       "Use a kernel with seccomp filters; on Windows, WSL2 rather than WSL1."},
      {"landlock", layers.landlock > 0, "only the files that the job needs",
       "Use Linux 5.13 or later with landlock among its lsm= modules; on WSL2, run wsl --update."},
      {"namespaces", layers.namespaces, "a private file tree, process table and network",
       "Allow user namespaces. Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0."
       " Elsewhere: sudo sysctl user.max_user_namespaces=15000. Docker: --privileged."},
  };
}

std::vector<std::string> names_in_force(const Layers& layers) {
  std::vector<std::string> names;
  for (const Checkup& layer : describe(layers)) {
    if (layer.present) names.push_back(layer.name);
  }
  return names;
}

std::string level_of(const Layers& layers) {
  if (layers == Layers{}) return "off";
  return shortfall_of(layers).empty() ? "full" : "partial";
}

std::string shortfall_of(const Layers& layers) {
  std::vector<std::string> missing;
  for (const Checkup& layer : describe(layers)) {
    if (!layer.present) missing.push_back(layer.name);
  }
  if (missing.empty()) return "";

  std::vector<std::string> gaps;
  if (!layers.namespaces) {
    gaps.emplace_back(layers.landlock == 0 ? "programs can read and change your files"
                                           : "programs can see which files and processes exist");
    if (!layers.seccomp) gaps.emplace_back("they can reach the network and signal other processes");
    gaps.emplace_back("the limits on processes and scratch space are only polled");
  } else {
    gaps.emplace_back("files, processes and the network rest on fewer barriers");
  }
  return fmt::format("isolation is partial, without {}: {}. See `judge doctor`.",
                     join(missing, " and "), join(gaps, ", and "));
}

}  // namespace judge
