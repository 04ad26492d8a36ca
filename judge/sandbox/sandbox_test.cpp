#include "sandbox/sandbox.h"

#include <csignal>

#include "base/files.h"
#include "testing/catch.h"

namespace judge::testing {
namespace {

Request shell(const std::string& script) {
  return {.command = {"/bin/sh", "-c", script}, .environment = {"PATH=/usr/bin:/bin"}};
}

std::string output_of(Run& run) { return read_all(run, kMiB, "the output"); }

}  // namespace

TEST_CASE("queued runs happen in order, and an abandoned one disturbs none") {
  Sandbox sandbox(GENERATE(IsolationMode::Auto, IsolationMode::Off));
  Run first(sandbox, shell("echo one; echo oops >&2; exit 3"), kMiB);
  Run(sandbox, shell("sleep 60"), kMiB).id();
  Run last(sandbox, shell("echo three; kill -SEGV $$"), kMiB);
  CHECK(output_of(first) == "one\n");
  const Usage usage = first.finish();
  CHECK(usage.exit_code == 3);
  CHECK(usage.errors == "oops\n");
  CHECK(output_of(last) == "three\n");
  CHECK(last.finish().signal == SIGSEGV);
}

TEST_CASE("a program that cannot start is the sandbox's failure, and the next run works") {
  Sandbox sandbox(IsolationMode::Auto);
  CHECK_THROWS_WITH(run_to_end(sandbox, {.command = {"/no/such/program"}}, kMiB, -1),
                    has("/no/such/program"));
  CHECK(run_to_end(sandbox, shell("true"), kMiB, -1).succeeded());
}

TEST_CASE("files go into the scratch folder and come out, but not through a link") {
  Sandbox sandbox(IsolationMode::Auto);
  const Fd given = memory_file("given");
  const Fd copied = memory_file();
  const Fd linked = memory_file();
  Request request = shell("cp in/file copy; ln -s /etc/passwd link");
  request.placed = {{"in/file", given.get()}};
  request.collected = {{"copy", copied.get()}, {"link", linked.get()}};
  REQUIRE(run_to_end(sandbox, request, kMiB, -1).succeeded());
  CHECK(read_head(copied.get(), kKiB) == "given");
  CHECK(size_of(linked.get()) == 0);
}

TEST_CASE("nothing of one run is left for the next") {
  Sandbox sandbox(IsolationMode::Auto);
  for (const char* mess : {"mkdir -p a/b; echo > a/b/c", "echo > ../judge-left",
                           "cd ..; rmdir \"$HOME\" && mkdir judge-left"}) {
    run_to_end(sandbox, shell(mess), kMiB, -1);
    Run look(sandbox, shell("ls -A; test -e ../judge-left; echo $?"), kMiB);
    CHECK(output_of(look) == "1\n");
    CHECK(look.finish().succeeded());
  }
}

TEST_CASE("a hidden folder stays out of sight below a readable one") {
  const TemporaryFolder folder(fs::temp_directory_path());
  for (const char* name : {"open", "hidden/secret", "hidden/own/build"})
    write_file(folder.path() / name, name, Overwrite::No);
  Sandbox sandbox(IsolationMode::Auto);
  Request request = shell("cat open hidden/secret hidden/own/build");
  request.directory = folder.path();
  request.view = {.readable = {folder.path(), folder.path() / "hidden/own"},
                  .hidden = {folder.path() / "hidden"}};
  Run run(sandbox, request, kMiB);
  CHECK(output_of(run) == "openhidden/own/build");
}

}  // namespace judge::testing
