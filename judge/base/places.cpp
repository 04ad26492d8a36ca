#include "base/places.h"

#include <cstdlib>

namespace judge {
namespace {

const Path& prefix() {
  static const Path above = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  static const Path top = above.filename() == "libexec" ? above.parent_path() : above;
  return top;
}

Path xdg_folder(const char* variable, const char* below_home) {
  const Path base = environment_variable(variable);
  if (base.is_absolute()) return base / "judge";
  return Path("/") / environment_variable("HOME") / below_home / "judge";
}

}  // namespace

std::string_view version() { return JUDGE_VERSION; }

Path judge_program() { return prefix() / "bin/judge"; }
Path helper_program(std::string_view name) { return prefix() / "libexec/judge" / name; }
Path shipped_workspace() { return prefix() / "share/judge"; }

std::string real_home() { return real_path(environment_variable("HOME")); }

Path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

Path cache_folder() {
  const Path chosen = environment_variable("JUDGE_CACHE_DIR");
  return chosen.empty() ? xdg_folder("XDG_CACHE_HOME", ".cache") : fs::absolute(chosen);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace judge
