#pragma once
// The one way to run a user's program: solutions, compilers, checkers, generators and validators.

#include <cstdint>
#include <optional>

#include "base/stream.h"
#include "sandbox/isolation.h"
#include "sandbox/request.h"

namespace judge {

/// A small launcher process, isolated once and reused for many runs, one at a time.
/// Destroying it ends whatever it runs. Only cancel() may be called from another thread.
class Sandbox {
 public:
  explicit Sandbox(IsolationMode mode);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Waits until the launcher is ready.
  const Layers& layers();

  /// Ends run `id`, or keeps it from starting. It is harmless after that run is over.
  void cancel(std::uint64_t id) const noexcept;
  /// Lets the launcher start leaving, so that the destructors of several wait only once.
  void dismiss() { socket_.reset(); }
  /// Request::server of its last run. Any other request ends that server.
  const std::vector<std::string>& server() const { return server_; }

 private:
  friend class Run;
  /// The usage of run `id`. Replies to earlier, abandoned runs are dropped.
  Usage receive(std::uint64_t id);

  Fd socket_;
  pid_t launcher_ = 0;
  std::optional<Layers> layers_;
  std::vector<std::string> server_;
  std::uint64_t started_ = 0;
  std::uint64_t answered_ = 0;
};

/// One program in a sandbox; as a Stream, its stdout. A Run may be made while an earlier one is
/// going on, and starts the moment that one ends. They must be finished in order.
///
/// A failure of the sandbox is a std::runtime_error, and Ctrl-C is Interrupted.
class Run : public Stream {
 public:
  /// A program that prints more than `output_limit` bytes is cancelled.
  Run(Sandbox& sandbox, const Request& request, std::uint64_t output_limit);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() override;

  std::size_t read(std::span<char> buffer) override;
  /// Discards the output that is left, and waits for the end.
  Usage finish();

  const Sandbox& sandbox() const { return sandbox_; }
  std::uint64_t id() const { return id_; }
  void cancel() const { sandbox_.cancel(id_); }
  /// For callers that poll: readable when read() will not block, and when the program has ended.
  int output_fd() const { return output_.get(); }
  int end_fd() const { return sandbox_.socket_.get(); }

 private:
  Sandbox& sandbox_;
  std::uint64_t id_ = 0;
  Fd output_;
  std::uint64_t output_limit_;
  std::uint64_t output_bytes_ = 0;
  std::size_t short_reads_ = 0;  ///< In a row.
  bool finished_ = false;
};

/// A pipe that a sandboxed program can open again by name, as /dev/stdin or /dev/stdout.
Pipe make_shared_pipe();

/// Runs to the end, writing stdout to `output` (-1 to discard it).
Usage run_to_end(Sandbox& sandbox, const Request& request, std::uint64_t output_limit, int output);

}  // namespace judge
