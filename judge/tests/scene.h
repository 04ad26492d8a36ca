#pragma once
// End-to-end tests run the real program, in a folder and with a cache of their own.

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/json_file.h"
#include "base/process.h"
#include "base/text.h"
#include "testing/catch.h"
#include "testing/folder.h"

namespace judge::testing {

using Words = std::vector<std::string>;

/// The machines that users have, played on this one.
enum class Host {
  AsItIs,
  /// As `nobody` when the tests run as root.
  OrdinaryUser,
  /// Ubuntu 24.04 or Docker: no namespaces can be made, and the uid is 0 and cannot be changed.
  NoNamespaces,
};

/// Repeats the calling test on each host.
inline Host any_host() { return GENERATE(Host::AsItIs, Host::OrdinaryUser, Host::NoNamespaces); }

/// A program from judge/tests/fixtures/.
std::string fixture(const std::string& name);

struct Outcome : ProcessOutput {
  /// stdout, parsed.
  Json json() const;
  Json submission(std::size_t index = 0) const { return json().at("submissions").at(index); }
  /// The first submission's verdict.
  std::string verdict() const { return submission().at("verdict"); }
  /// One of the first submission's cases.
  Json result(std::size_t index = 0) const { return submission().at("cases").at(index); }
  std::string message(std::size_t index = 0) const { return result(index).at("message"); }
};

class Scene : public Folder {
 public:
  explicit Scene(Host host = Host::AsItIs);

  /// Runs `judge ARGUMENTS` in the folder. A failed assertion shows the last run's output.
  Outcome judge(const Words& arguments, const std::string& input = {}) const;
  /// Writes a source, and submits it with --json.
  Outcome submit(const std::string& name, std::string_view source, Words more = {}) const;
  /// Starts it in the background. Its output goes to the file `log`.
  pid_t start(const Words& arguments, const Path& log) const;
  /// Waits until the file `name` holds `text`, and fails after a minute.
  void await(const Path& name, const std::string& text) const;

  /// Makes testcases/NAME/ with secret/1.in, secret/1.ans and so on.
  void add_problem(const std::string& name, const std::string& problem_json,
                   const std::vector<std::pair<std::string, std::string>>& cases) const;

  Path cache() const { return outside_ / "cache"; }
  Path home() const { return outside_ / "home"; }

  /// The judge's variables. PATH holds only the system's toolchains.
  std::map<std::string, std::string> environment;
  /// A command that the judge is started through.
  Words wrapper;

 private:
  ProcessOptions options_for(const Words& arguments) const;

  Host host_;
  Folder outside_;
  Path program_;
};

}  // namespace judge::testing
