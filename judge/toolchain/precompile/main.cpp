// judge-precompile FOLDER [READABLE…] -- COMPILER ARGUMENT…
// Makes FOLDER/bits/stdc++.h.gch from whole.h, at a low priority. After a failure FOLDER is
// left without it, so that it is not tried again.

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>

#include <algorithm>

#include "base/files.h"
#include "base/interrupt.h"
#include "sandbox/sandbox.h"

namespace judge {
namespace {

void precompile(const std::vector<std::string>& arguments) {
  const Path folder = arguments.at(0);
  const Path cache = folder.parent_path().parent_path();
  const Fd lock(open(folder.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 || fs::exists(folder)) return;
  // Low enough not to delay a verdict, high enough to finish early in a long regression.
  setpriority(PRIO_PROCESS, 0, 5);

  const TemporaryFolder draft(cache / "tmp");
  const Path bits = draft.path() / "bits";
  const auto open_to = [](const Path& path, int mode) {
    fs::permissions(path, static_cast<fs::perms>(mode));
  };
  write_file(draft.path() / "whole.h", "#include <bits/stdc++.h>\n", Overwrite::No);
  // For a second #include of it, which cannot use the precompiled form.
  write_file(bits / "stdc++.h", "#include_next <bits/stdc++.h>\n", Overwrite::No);
  for (const Path& path : {draft.path(), draft.path() / "whole.h", bits / "stdc++.h"}) {
    open_to(path, 0755);
  }
  open_to(bits, 0777);

  const auto separator = std::ranges::find(arguments, "--");
  const Request request{
      .command = {separator + 1, arguments.end()},
      .environment = {"PATH=/usr/local/bin:/usr/bin:/bin"},
      .directory = draft.path(),
      .view = {.readable = {arguments.begin() + 1, separator}, .writable = {draft.path()}},
      .budget = {.cpu_ms = 120000, .wall_ms = 600000, .stack_kib = 64 << 10, .file_bytes = 1 << 30},
  };
  Sandbox sandbox(IsolationMode::Auto);
  if (!run_to_end(sandbox, request, kMiB, -1).succeeded()) fs::remove(bits / "stdc++.h.gch");
  open_to(bits, 0755);
  fs::rename(draft.path(), folder);
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  judge::catch_interrupts();
  try {
    judge::precompile({argv + 1, argv + argc});
    return 0;
  } catch (...) {
    return 1;
  }
}
