#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <chrono>
#include <climits>
#include <thread>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/process.h"
#include "sandbox/wire.h"

namespace judge {
namespace {

/// A pipe grows to kLargePipe once this much has passed, so that a program with much to print is
/// seldom blocked and a small one pays nothing.
constexpr std::uint64_t kMuchOutput = 64 * kKiB;
constexpr int kLargePipe = kMiB;
constexpr std::size_t kShortReadsBeforePause = 100;

void wait_until_readable(int fd) {
  pollfd watched[] = {{fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
  if (TEMP_FAILURE_RETRY(poll(watched, std::size(watched), -1)) < 0) throw_errno("cannot wait");
  throw_if_interrupted();
}

[[noreturn]] void throw_launcher_gone() {
  throw_if_interrupted();
  throw std::runtime_error("the sandbox's launcher ended unexpectedly");
}

}  // namespace

Sandbox::Sandbox(IsolationMode mode) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("cannot make a socket pair");
  }
  socket_.reset(ends[0]);
  const Fd far_end(ends[1]);
  launcher_ = start_process({
      .command = {helper_program("judge-launcher"), mode == IsolationMode::Off ? "off" : "on"},
      .descriptors = {-1, -1, -1, far_end.get()},
      .new_session = true,
  });
}

Sandbox::~Sandbox() {
  socket_.reset();
  try {
    wait_for_process(launcher_);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is gone either way.
  }
}

const Layers& Sandbox::layers() {
  if (!layers_) layers_ = wire::receive_layers(socket_.get());
  if (!layers_) throw_launcher_gone();
  return *layers_;
}

void Sandbox::cancel(std::uint64_t id) const noexcept {
  try {
    wire::send_cancel(socket_.get(), id);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): no launcher, no program.
  }
}

Usage Sandbox::receive(std::uint64_t id) {
  while (true) {
    wait_until_readable(socket_.get());
    std::optional<wire::Reply> reply = wire::receive_reply(socket_.get());
    if (!reply) throw_launcher_gone();
    if (++answered_ < id) continue;
    if (!reply->failure.empty()) throw std::runtime_error(reply->failure);
    return std::move(reply->usage);
  }
}

Run::Run(Sandbox& sandbox, const Request& request, std::uint64_t output_limit)
    : sandbox_(sandbox), output_limit_(output_limit) {
  sandbox.layers();
  Request wired = request;
  Pipe pipe;
  if (wired.descriptors.at(STDOUT_FILENO) < 0) {
    pipe = make_shared_pipe();
    wired.descriptors[STDOUT_FILENO] = pipe.write.get();
    output_ = std::move(pipe.read);
  }
  wire::send_order(sandbox.socket_.get(), sandbox.started_ + 1, wired);
  sandbox.server_ = request.server;
  id_ = ++sandbox.started_;
}

Run::~Run() {
  if (!finished_) cancel();
}

std::size_t Run::read(std::span<char> buffer) {
  if (!output_) return 0;
  // Each write to a pipe with a waiting reader must wake it. That would double the time of a
  // program which flushes every line, against a judge that gives it a file.
  pollfd ready{output_.get(), POLLIN, 0};
  if (short_reads_ > kShortReadsBeforePause && poll(&ready, 1, 0) == 0)
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  wait_until_readable(output_.get());
  const std::size_t count = read_some(output_.get(), buffer);
  short_reads_ = count < PIPE_BUF ? short_reads_ + 1 : 0;
  if (output_bytes_ < kMuchOutput && output_bytes_ + count >= kMuchOutput) {
    fcntl(output_.get(), F_SETPIPE_SZ, kLargePipe);
  }
  output_bytes_ += count;
  if (output_bytes_ > output_limit_) cancel();
  if (output_bytes_ > output_limit_ || count == 0) output_.reset();
  return count;
}

Usage Run::finish() {
  char discarded[64 * kKiB];
  while (read(discarded) > 0) {
  }
  Usage usage = sandbox_.receive(id_);
  finished_ = true;
  usage.output_bytes = output_bytes_;
  return usage;
}

Pipe make_shared_pipe() {
  Pipe pipe = make_pipe();
  // Under root, programs run as another user.
  fchmod(pipe.read.get(), 0666);
  return pipe;
}

Usage run_to_end(Sandbox& sandbox, const Request& request, std::uint64_t output_limit, int output) {
  Run run(sandbox, request, output_limit);
  if (output >= 0) copy(run, output);
  return run.finish();
}

}  // namespace judge
