#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "base/places.h"
#include "model/event.h"
#include "run/readings.h"
#include "sandbox/sandbox.h"
#include "toolchain/builder.h"

namespace judge {

class Worker;

struct EngineOptions {
  IsolationMode isolation = IsolationMode::Auto;
  unsigned jobs = 0;                ///< 0 for the cores that this process may use.
  std::vector<std::string> hidden;  ///< The user's folders; see View::hidden.
};

/// A checker, interactor, generator or validator did not compile or did not do its job.
class ToolError : public std::runtime_error {
 public:
  ToolError(const std::string& message, std::string output)
      : std::runtime_error(message), log(std::move(output)) {}
  std::string log;
};

/// What all judging in one command shares: the cache, the builds and the sandboxes.
/// Safe to use from several threads.
class Engine {
 public:
  Engine(const Configuration& configuration, EngineOptions options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  /// Holds the cache to its size limit.
  ~Engine();

  const Configuration& configuration() const { return configuration_; }
  CacheStore& cache() { return cache_; }
  Builder& builder() { return builder_; }
  Readings& readings() { return readings_; }
  unsigned jobs() const { return options_.jobs; }

  /// Throws UserError when full isolation was demanded and a layer is missing.
  const Layers& layers();
  /// What the user should be told once: missing layers, a small stack, a cache that cannot be
  /// written.
  std::vector<std::string> notes();
  /// View::hidden for the programs of `problem`.
  std::vector<std::string> hidden_for(const Problem& problem) const;

  /// Calls `work` on up to jobs() threads, but no more than `most`, and waits for them. The first
  /// exception is thrown again here.
  void on_workers(std::size_t most, const std::function<void(Worker&)>& work);
  /// Calls `work` once for each index below `count`, on the workers. An exception ends the rest.
  void for_each(std::size_t count, const std::function<void(Worker&, std::size_t)>& work);
  /// The same for `progress.total`, and `listener` hears of each call that has ended.
  void for_each(event::Progress progress, const Listener& listener,
                const std::function<void(Worker&, std::size_t)>& work);

 private:
  friend class Worker;
  /// Prefers one in which `server` is running.
  std::unique_ptr<Sandbox> take_sandbox(const std::vector<std::string>& server = {});

  const Configuration& configuration_;
  EngineOptions options_;
  std::string home_ = real_home();
  CacheStore cache_;
  Builder builder_;
  Readings readings_;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Sandbox>> idle_sandboxes_;
  std::optional<Layers> layers_;
  std::map<std::string, std::mutex> tool_locks_;  ///< So that workers do not all compile one tool.
};

/// Programs that take turns get a sandbox each, since changing what a sandbox shows costs more
/// than a run.
enum class Role { Solution, Reference, Checker, Interactor, Generator, Validator };

/// One thread's sandboxes. They are started on first use, and go back to the engine afterwards.
class Worker {
 public:
  explicit Worker(Engine& engine) : engine_(engine) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  Engine& engine() const { return engine_; }
  Sandbox& sandbox(Role role);
  /// The same, except that a warm program has a sandbox of its own, in which its server lives on.
  Sandbox& sandbox(Role role, const Request& request);

  Build build(const Program& program, BuildOptions options, Role role = Role::Solution);
  /// One of `problem`'s own programs, built once for its content. A worker looks at its files
  /// once. Throws ToolError when it does not compile.
  const Executable& tool(const Problem& problem, const Program& program, Role role);
  /// Runs it within the limits for tools.
  Request tool_request(const Problem& problem, const Program& program, Role role);
  /// For this worker's checkers to write in. It stays the same, so that their view does.
  const Path& feedback_folder() {
    if (!feedback_)
      fs::permissions(feedback_.emplace(engine_.cache().part("tmp")).path(), fs::perms::all);
    return feedback_->path();
  }

 private:
  Engine& engine_;
  SystemStamps system_stamps_;
  std::map<std::string, Build> tools_;
  std::optional<TemporaryFolder> feedback_;
  std::array<std::unique_ptr<Sandbox>, 6> sandboxes_;
  std::vector<std::unique_ptr<Sandbox>> warm_sandboxes_;  ///< The one used last comes last.
};

/// For checkers, interactors, generators and validators.
inline constexpr Limits kToolLimits{.cpu_seconds = 10, .memory_mib = 2048, .output_mib = 1024};

}  // namespace judge
