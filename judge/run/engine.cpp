#include "run/engine.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/error.h"
#include "base/interrupt.h"
#include "run/contestant.h"

namespace judge {
namespace {

constexpr rlim_t kAmpleStack = 256 * kMiB;
/// For each worker: a solution, a reference, a generator and one more. Each may hold a whole JVM.
constexpr std::size_t kMostServers = 4;

/// Returns whether one of them has `server`. That one then comes last.
bool move_to_back(std::vector<std::unique_ptr<Sandbox>>& sandboxes,
                  const std::vector<std::string>& server) {
  const auto found = std::find_if(sandboxes.rbegin(), sandboxes.rend(),
                                  [&](const auto& sandbox) { return sandbox->server() == server; });
  if (found == sandboxes.rend()) return false;
  std::rotate(sandboxes.rbegin(), found, found + 1);
  return true;
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                         : std::thread::hardware_concurrency();
}

bool is_someone_elses(const Program& program, const BuildOptions& options) {
  if (program.is_handed_in) return true;
  const Problem* problem = options.problem;
  if (problem == nullptr || (problem->conventions.holds_own_programs && !problem->storage))
    return false;
  return is_within(program.path, problem->folder) &&
         (options.is_tool || is_stored_solution(*problem, program.path));
}

/// Each worker holds a dozen descriptors, and there may be hundreds of workers.
void allow_many_open_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

Engine::Engine(const Configuration& configuration, EngineOptions options)
    : configuration_(configuration), options_(std::move(options)), builder_(configuration, cache_) {
  if (options_.jobs == 0) options_.jobs = usable_cores();
  allow_many_open_files();
  // It gets ready while the caller reads the problems.
  idle_sandboxes_.push_back(std::make_unique<Sandbox>(options_.isolation));
  options_.hidden.insert(options_.hidden.end(),
                         {shipped_workspace(), cache_.root(), environment_variable("HOME")});
  for (std::string& folder : options_.hidden) folder = real_path(folder);
  std::erase(options_.hidden, "");
}

Engine::~Engine() {
  for (const auto& sandbox : idle_sandboxes_) sandbox->dismiss();
  try {
    cache_.trim(static_cast<std::uint64_t>(configuration_.cache_mib() * kMiB));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run tries again.
  }
}

std::unique_ptr<Sandbox> Engine::take_sandbox(const std::vector<std::string>& server) {
  std::unique_ptr<Sandbox> sandbox;
  {
    const std::scoped_lock lock(mutex_);
    move_to_back(idle_sandboxes_, server);
    if (!idle_sandboxes_.empty()) {
      sandbox = std::move(idle_sandboxes_.back());
      idle_sandboxes_.pop_back();
    }
  }
  if (!sandbox) sandbox = std::make_unique<Sandbox>(options_.isolation);
  const Layers& layers = sandbox->layers();
  if (options_.isolation == IsolationMode::Full && level_of(layers) != "full") {
    throw UserError("--isolation full was asked for, but {}", shortfall_of(layers));
  }
  const std::scoped_lock lock(mutex_);
  if (!layers_) layers_ = layers;
  if (layers != layers_) {
    throw std::runtime_error("the system refused to isolate one more worker. Try a lower -j.");
  }
  return sandbox;
}

const Layers& Engine::layers() {
  {
    const std::scoped_lock lock(mutex_);
    if (layers_) return *layers_;
  }
  Worker(*this).sandbox(Role::Solution);
  return *layers_;
}

std::vector<std::string> Engine::notes() {
  std::vector<std::string> notes;
  if (options_.isolation != IsolationMode::Off && level_of(layers()) != "full") {
    notes.push_back(shortfall_of(layers()));
  }
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  if (stack.rlim_max < kAmpleStack) {
    notes.push_back(
        fmt::format("your hard limit on the stack is {} MiB, so deeper recursion will crash. "
                    "Start from a shell in which `ulimit -s` has not been lowered.",
                    stack.rlim_max / kMiB));
  }
  if (cache_.is_temporary()) {
    notes.push_back(
        cache_folder().string() +
        " cannot be written, so nothing is cached. Set JUDGE_CACHE_DIR to another folder.");
  }
  return notes;
}

std::vector<std::string> Engine::hidden_for(const Problem& problem) const {
  std::vector<std::string> hidden = options_.hidden;
  // A library below the home folder may be shown, and may hold the problem.
  const auto holds_problem = [&](const auto& folder) {
    return folder != home_ && is_within(problem.folder, folder);
  };
  if (!problem.folder.empty() && std::ranges::none_of(hidden, holds_problem)) {
    hidden.push_back(real_path(problem.folder));
  }
  return hidden;
}

void Engine::on_workers(std::size_t most, const std::function<void(Worker&)>& work) {
  std::exception_ptr failure;
  const auto run = [&] {
    try {
      Worker worker(*this);
      work(worker);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(most, jobs())) others.emplace_back(run);
    run();
  }
  throw_if_interrupted();
  if (failure) std::rethrow_exception(failure);
}

void Engine::for_each(std::size_t count, const std::function<void(Worker&, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  on_workers(count, [&](Worker& worker) {
    try {
      for (std::size_t i = 0; (i = next++) < count && !interrupted();) work(worker, i);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

void Engine::for_each(event::Progress progress, const Listener& listener,
                      const std::function<void(Worker&, std::size_t)>& work) {
  std::mutex mutex;
  for_each(progress.total, [&](Worker& worker, std::size_t index) {
    work(worker, index);
    const std::scoped_lock lock(mutex);
    ++progress.done;
    listener(progress);
  });
}

Worker::~Worker() {
  const std::scoped_lock lock(engine_.mutex_);
  std::ranges::move(warm_sandboxes_, std::back_inserter(engine_.idle_sandboxes_));
  for (auto& sandbox : sandboxes_) {
    if (sandbox) engine_.idle_sandboxes_.push_back(std::move(sandbox));
  }
}

Sandbox& Worker::sandbox(Role role) {
  auto& sandbox = sandboxes_.at(static_cast<std::size_t>(role));
  if (!sandbox) sandbox = engine_.take_sandbox();
  return *sandbox;
}

Sandbox& Worker::sandbox(Role role, const Request& request) {
  if (request.server.empty()) return sandbox(role);
  if (!move_to_back(warm_sandboxes_, request.server)) {
    if (warm_sandboxes_.size() < kMostServers) {
      warm_sandboxes_.push_back(engine_.take_sandbox(request.server));
    } else {
      std::ranges::rotate(warm_sandboxes_, warm_sandboxes_.begin() + 1);
    }
  }
  return *warm_sandboxes_.back();
}

Build Worker::build(const Program& program, BuildOptions options, Role role) {
  const Layers& layers = engine_.layers();
  if (!layers.namespaces && layers.landlock == 0 &&
      engine_.options_.isolation != IsolationMode::Off) {
    const std::string& settings = engine_.configuration_.folder_settings();
    if (!settings.empty() || is_someone_elses(program, options)) {
      throw UserError(
          "This machine cannot hide your files from programs, so {} not run. `judge doctor` says "
          "how to change that. If you trust them, give --isolation off.",
          settings.empty() ? "other people's programs are"
                           : "the commands of " + settings + " are");
    }
  }
  options.isolation = level_of(layers);
  return engine_.builder_.build(
      program, options, [&]() -> Sandbox& { return sandbox(role); }, &system_stamps_);
}

const Executable& Worker::tool(const Problem& problem, const Program& program, Role role) {
  const std::string key = problem.folder + '\0' + program.path + '\0' + program.entry;
  if (!tools_.contains(key)) {
    std::unique_lock engine_lock(engine_.mutex_);
    std::mutex& one_at_a_time = engine_.tool_locks_[key];
    engine_lock.unlock();
    const std::scoped_lock lock(one_at_a_time);
    tools_.emplace(
        key,
        build(program,
              {.problem = &problem, .hidden = engine_.hidden_for(problem), .is_tool = true}, role));
  }
  const Build& tool = tools_.at(key);
  if (!tool.executable)
    throw ToolError(Path(program.path).filename().string() + " does not compile",
                    tool.compilation.log);
  return *tool.executable;
}

Request Worker::tool_request(const Problem& problem, const Program& program, Role role) {
  Request request = tool(problem, program, role).request(kToolLimits);
  request.budget.cpu_ms = request.budget.wall_ms = kToolLimits.cpu_seconds * 1000;
  request.budget.file_bytes = request.view.scratch_bytes = 256 * kMiB;
  request.view.hidden = engine_.hidden_for(problem);
  return request;
}

}  // namespace judge
