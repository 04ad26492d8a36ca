#include "base/process.h"

#include <fcntl.h>

#include <csignal>

#include "base/stream.h"
#include "testing/catch.h"
#include "testing/folder.h"

namespace judge {
namespace {

using testing::has;

std::vector<std::string> shell(const std::string& script) { return {"/bin/sh", "-c", script}; }

TEST_CASE("a process gets its input, and gives its outputs and exit code") {
  const std::string input(300 * kKiB, 'x');
  const ProcessOutput output = run_process({.command = shell("cat; echo no >&2; exit 7")}, input);
  CHECK(output.out == input);
  CHECK(output.err == "no\n");
  CHECK(output.exit_code == 7);
  CHECK(run_process({.command = shell("kill -KILL $$")}).exit_code == 128 + SIGKILL);
}

TEST_CASE("arguments, variables and the folder arrive unchanged") {
  const testing::Folder folder;
  folder.write("here", "");
  const ProcessOutput output = run_process({
      .command = {"/bin/sh", "-c", R"(printf '[%s]' "$0" "$1" "$WORD" *)", "\"a b\"", ""},
      .environment = {{"WORD", "c=d"}},
      .directory = folder.path(),
  });
  CHECK(output.out == R"(["a b"][][c=d][here])");
}

TEST_CASE("a process has the descriptors that it is given, and no others") {
  const Fd inheritable(fcntl(memory_file().get(), F_DUPFD, 50));
  Pipe pipe = make_pipe();
  const std::string other = "/proc/$$/fd/" + std::to_string(inheritable.get());
  const pid_t pid = start_process({.command = shell("echo three >&3; test ! -e " + other),
                                   .descriptors = {-1, -1, -1, pipe.write.get()}});
  pipe.write.reset();
  FdStream written(pipe.read.get());
  CHECK(read_all(written, kKiB, "pipe") == "three\n");
  CHECK(wait_for_process(pid) == 0);
}

TEST_CASE("a program that cannot start is named") {
  const testing::Folder folder;
  CHECK_THROWS_WITH(run_process({.command = {folder / "gone"}}),
                    has("gone") && has("No such file"));
}

TEST_CASE("a program is found as a shell finds it") {
  const testing::Folder folder;
  CHECK(fs::equivalent(find_program("sh").value(), "/bin/sh"));
  CHECK_FALSE(find_program("no-such-program-anywhere"));
  CHECK_FALSE(find_program(folder.write("not-executable", "")));
  CHECK_FALSE(find_program(folder.path()));
}

}  // namespace
}  // namespace judge
