#include "commands/slurm.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/lists.h"
#include "base/places.h"
#include "base/process.h"
#include "base/text.h"
#include "report/json.h"

namespace judge {
namespace {

using Words = std::vector<std::string>;

constexpr int kPollMilliseconds = 250;
constexpr std::size_t kMostMessageBytes = 4 * kKiB;

// The one job script. Whatever the user typed reaches it as arguments, never as shell text. A
// report appears only when it is whole, so Slurm may stop a job and start it again at any time.
constexpr std::string_view kJobScript = R"(#!/bin/sh
# job.sh SHARDS JUDGE FOLDER [ARGUMENT...], where SHARDS is 0 for the merge.
shards=$1 judge=$2 folder=$3
shift 3
if [ "$shards" -eq 0 ]; then
  name=merge
  "$judge" merge --json shard-*.json >$name.part
else
  name=shard-$SLURM_ARRAY_TASK_ID
  "$judge" -C "$folder" regress --json --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" >"$name.part"
fi
# A failing solution is a result, not a failure of the job.
[ $? -le 3 ] && [ -s "$name.part" ] && mv "$name.part" "$name.json"
)";

std::string slurm_program(const std::string& name) {
  if (std::optional<std::string> program = find_program(name)) return *program;
  throw UserError(
      "--slurm: there is no {} on PATH. Run this on a cluster's login node, or use "
      "--shard and `judge merge`.",
      name);
}

Path exchange_parent() {
  Path here = fs::current_path();
  if (contains(here.native(), "\\")) {
    throw UserError(
        "--slurm: Slurm cannot write logs below {}, which has a backslash in its path. "
        "Rename the folder.",
        here.string());
  }
  return here;
}

[[noreturn]] void refuse(std::string_view complaint) {
  throw UserError(
      "--slurm: Slurm did not take the job. Options such as the partition are set with "
      "SBATCH_ variables; see `man sbatch`.\n{}",
      trim(complaint));
}

/// The jobs of one run and the folder of their files. Jobs that are left are cancelled with it.
class Jobs {
 public:
  explicit Jobs(const Listener& listener) : listener_(listener) {
    write_file(path_of("job.sh"), kJobScript, Overwrite::No);
  }
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs() {
    try {
      if (waiter_ != 0) {
        kill(waiter_, SIGKILL);
        wait_for_process(waiter_);
      }
      if (submitted_ && !files().contains("merge.json")) {
        Words command{scancel_, "--name=" + job_name_};
        if (!cluster_.empty()) command.push_back("--clusters=" + cluster_);
        run_process({.command = command, .new_session = true});
      }
    } catch (const std::exception& error) {
      listener_(event::Note{fmt::format("{}. Run `scancel --name={}`.", error.what(), job_name_)});
    }
  }

  /// Returns the array's job ID.
  std::string submit_shards(const SlurmRun& run) {
    submitted_ = true;
    const ProcessOutput reply =
        run_process(sbatch({fmt::format("--array=1-{}", run.shards),
                            fmt::format("--cpus-per-task={}", run.cores_per_shard)},
                           "shard-%a.log", run.shards, run.arguments));
    throw_if_interrupted();
    submitted_ = reply.exit_code == 0;
    if (!submitted_) refuse(reply.err);
    const std::string_view job = trim(reply.out);  // ID or ID;CLUSTER
    const std::size_t end = job.find(';');
    if (end != std::string_view::npos) cluster_ = job.substr(end + 1);
    return std::string(job.substr(0, end));
  }

  void submit_merge(const std::string& array) {
    // After any end of the shards, not only a good one: the wait must end when a shard is lost.
    Words options{"--wait", "--dependency=afterany:" + array};
    if (!cluster_.empty()) options.push_back("--clusters=" + cluster_);
    ProcessOptions process = sbatch(options, "merge.log", 0, {});
    Pipe output = make_pipe();
    process.descriptors = {-1, output.write.get(), waiter_errors_.get()};
    waiter_ = start_process(process);
    waiter_output_ = std::move(output.read);
  }

  /// Waits a moment, and says whether the merge job has ended. Throws Interrupted after Ctrl-C.
  bool merge_has_ended() {
    // With no events asked for, only the closing of the pipe wakes the first.
    std::array<pollfd, 2> watched{{{waiter_output_.get(), 0}, {interrupt_fd(), POLLIN}}};
    poll(watched.data(), watched.size(), kPollMilliseconds);
    throw_if_interrupted();
    return watched[0].revents != 0;
  }

  Path path_of(const std::string& name) const { return folder_.path() / name; }
  /// Listing the folder, unlike asking for a name, makes NFS show what other nodes wrote.
  std::set<std::string> files() const {
    std::set<std::string> names;
    for (FolderEntry& entry : list_folder(folder_.path())) names.insert(std::move(entry.name));
    return names;
  }

  /// Throws what the merge job's sbatch complained of, if it did.
  void throw_if_merge_was_refused() const {
    const std::string complaint = read_head(waiter_errors_.get(), kMostMessageBytes);
    // sbatch also calls it an error when it only has to try again. A job that was taken has a log.
    const auto is_final = [](std::string_view line) {
      return contains(line, "error:") && !contains(lowercase(line), "retry");
    };
    if (!files().contains("merge.log") && std::ranges::any_of(split_lines(complaint), is_final))
      refuse(complaint);
  }

 private:
  ProcessOptions sbatch(const Words& options, const std::string& log, int shards,
                        const Words& arguments) const {
    const std::string log_pattern = replace_all(folder_.path().native(), "%", "%%") + "/" + log;
    Words command = {sbatch_,
                     "--parsable",
                     "--requeue",
                     "--export=ALL",
                     "--job-name=" + job_name_,
                     "--chdir=" + folder_.path().string(),
                     "--output=" + log_pattern,
                     "--error=" + log_pattern};
    const Words script = {path_of("job.sh"), std::to_string(shards), judge_program(),
                          folder_.path().parent_path()};
    for (const Words& part : {options, script, arguments}) append(command, part);
    return {.command = std::move(command)};
  }

  const Listener& listener_;
  std::string sbatch_ = slurm_program("sbatch");
  std::string scancel_ = slurm_program("scancel");
  TemporaryFolder folder_{exchange_parent()};
  /// Unique, so that the jobs can be cancelled even when their IDs never arrived.
  std::string job_name_ = folder_.path().filename().string().substr(1);
  /// Where the shards went. sbatch chooses when SBATCH_CLUSTERS names several, and then says which.
  std::string cluster_ = environment_variable("SBATCH_CLUSTERS");
  bool submitted_ = false;
  pid_t waiter_ = 0;  ///< `sbatch --wait` for the merge.
  Fd waiter_output_;  ///< Reaches its end when the waiter does.
  Fd waiter_errors_ = memory_file();
};

/// Names the first job that left no report, with the end of its log.
[[noreturn]] void explain_missing_report(const Jobs& jobs, int shards) {
  jobs.throw_if_merge_was_refused();
  const std::set<std::string> files = jobs.files();
  std::string job = "merge";
  for (int shard = shards; shard >= 1; --shard) {
    if (!files.contains(fmt::format("shard-{}.json", shard))) job = fmt::format("shard-{}", shard);
  }
  if (!files.contains(job + ".log")) {
    throw std::runtime_error(fmt::format(
        "--slurm: the job {} left no log. It was cancelled, or its node cannot write to {}.", job,
        fs::current_path().string()));
  }
  const std::string log = read_file(jobs.path_of(job + ".log"), 64 * kMiB);
  throw std::runtime_error(
      fmt::format("--slurm: the job {} ended without a report. Its log ends:\n{}", job,
                  trim(log.substr(log.size() - std::min(log.size(), kMostMessageBytes)))));
}

}  // namespace

Report regress_on_slurm(const SlurmRun& run, const Listener& listener) {
  Jobs jobs(listener);
  const std::string array = jobs.submit_shards(run);
  jobs.submit_merge(array);
  listener(event::Note{fmt::format(
      "waiting for Slurm job {}, of {}. `squeue` shows its state, and Ctrl-C cancels it.", array,
      count_of(run.shards, "shard"))});

  // sbatch asks Slurm only every half minute in the end, so the folder usually tells first.
  for (bool ended = false;; ended = jobs.merge_has_ended()) {
    const std::set<std::string> files = jobs.files();
    if (files.contains("merge.json")) break;
    if (ended) explain_missing_report(jobs, run.shards);
    const auto is_report = [](const std::string& name) { return name.ends_with(".json"); };
    const std::size_t done = std::ranges::count_if(files, is_report);
    listener(event::Progress{"shards", done, static_cast<std::size_t>(run.shards)});
  }
  return read_report(jobs.path_of("merge.json"));
}

}  // namespace judge
