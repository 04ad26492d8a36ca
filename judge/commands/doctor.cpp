#include "commands/doctor.h"

#include <algorithm>

#include "base/text.h"
#include "toolchain/installation.h"
#include "toolchain/search_paths.h"

namespace judge {
namespace {

/// The first line that the toolchain prints about itself from inside the sandbox, which shows
/// that it runs there. Empty when it does not say.
std::string version_of(Worker& worker, const std::string& program, const Installation& installation,
                       const Language& language) {
  for (const char* asking : {"--version", "version"}) {
    Request request{.command = {program, asking}, .view = {.readable = installation.readable}};
    std::ranges::move(matches_of(language.paths), std::back_inserter(request.view.readable));
    for (const auto& [name, value] : language.environment) {
      if (!contains(value, "{")) request.environment.push_back(name + "=" + value);
    }
    const Fd printed = memory_file();
    if (!run_to_end(worker.sandbox(Role::Solution), request, kMiB, printed.get()).succeeded())
      continue;
    const std::string text = read_head(printed.get(), 200);
    return text.substr(0, std::min(text.find('\n'), text.find(" (", 12)));
  }
  return {};
}

}  // namespace

std::vector<Checkup> examine_toolchains(Context& context) {
  const std::vector<Language>& languages = context.configuration.languages();
  std::vector<Checkup> checkups(languages.size());
  context.engine.for_each(languages.size(), [&](Worker& worker, std::size_t i) {
    checkups[i].name = languages[i].name;
    try {
      const Installation& installation = context.engine.builder().installation_of(languages[i]);
      const std::string& program =
          installation.compiler.empty() ? installation.runner : installation.compiler;
      checkups[i].present = true;
      if (program.empty()) return;
      const std::string version = version_of(worker, program, installation, languages[i]);
      checkups[i].detail = version.empty() ? program : version + " · " + program;
    } catch (const std::runtime_error& error) {
      checkups[i] = {languages[i].name, false, "", error.what()};
    }
  });
  return checkups;
}

}  // namespace judge
