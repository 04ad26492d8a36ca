#include <fmt/format.h>

#include "tests/scene.h"

namespace judge::testing {
namespace {

/// Lets one C program be a checker or an interactor under either protocol.
std::string judge_source(const std::string& protocol, bool interactive, const std::string& body) {
  const bool icpc = protocol == "icpc";
  return fmt::format(
      R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#define ACCEPT {}
#define REJECT {}
int main(int argc, char** argv) {{
  FILE* input = fopen(argv[1], "r");
  FILE* output = {};
  FILE* message = {};
  int n, reply;
  fscanf(input, "%d", &n);
  {}
}})",
      icpc ? 42 : 0, icpc ? 43 : 1, icpc || interactive ? "stdin" : R"(fopen(argv[2], "r"))",
      icpc ? R"(chdir(argv[3]) ? 0 : fopen("judgemessage.txt", "w"))" : "stderr", body);
}

std::string solution(const std::string& body) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
         "int main(void) { int n; scanf(\"%d\", &n);\n" +
         body + "\n}";
}

/// Any multiple of n is right.
constexpr const char* kWantsMultiple = R"(
  if (fscanf(output, "%d", &reply) != 1) return fputs("no reply", message), REJECT;
  if (reply % n != 0) return fprintf(message, "%d is no multiple", reply), REJECT;
  return ACCEPT;)";
constexpr const char* kAsks = R"(printf("%d\n", n); fflush(stdout);)";
constexpr const char* kDoubles = R"(printf("%d\n", 2 * n); fflush(stdout);)";
constexpr const char* kAddsOne = R"(printf("%d\n", n + 1); fflush(stdout);)";

class Trial : public Scene {
 public:
  explicit Trial(std::string protocol) : protocol_(std::move(protocol)) {
    add_problem("p", R"({"time_limit": 0.2})", {{"7\n", "7\n"}});
  }

  Outcome checked(const std::string& checker, const std::string& body) const {
    return with("--checker", "judge.c", judge_source(protocol_, false, checker), body);
  }
  Outcome interacted(const std::string& interactor, const std::string& body) const {
    return with("--interactor", "judge.c", judge_source(protocol_, true, interactor), body);
  }
  Outcome with(const std::string& flag, const std::string& file, const std::string& source,
               const std::string& body) const {
    write(file, source);
    return submit("p.c", solution(body), {flag, file, "--protocol", protocol_, "--no-diagnose"});
  }

 private:
  std::string protocol_;
};

void check_judge_error(const Outcome& outcome, const std::string& cause) {
  CHECK(outcome.verdict() == "JE");
  CHECK(outcome.exit_code == 3);
  CHECK_THAT(outcome.message(), has(cause));
}

}  // namespace

TEST_CASE("a checker decides, and its message is shown") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  CHECK(trial.checked(kWantsMultiple, kDoubles).exit_code == 0);
  const Outcome wrong = trial.checked(kWantsMultiple, kAddsOne);
  CHECK(wrong.verdict() == "WA");
  CHECK(wrong.message() == "8 is no multiple");
  CHECK(trial.checked(kWantsMultiple, std::string(kDoubles) + "return 1;").verdict() == "RE");
}

TEST_CASE("a checker that breaks down is JE") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  check_judge_error(trial.checked("abort();", kDoubles), "SIGABRT");
  check_judge_error(trial.checked("return 77;", kDoubles), "code 77");
  check_judge_error(trial.checked("return 42 - ACCEPT;", kDoubles), "exited with code");
  check_judge_error(trial.checked("no C at all", kDoubles), "does not compile");
  check_judge_error(trial.with("--checker", "judge.py", "print(1 // 0)", kDoubles), "ZeroDivision");
}

TEST_CASE("a checker that hangs is JE") {
  // Both wait at once, as each takes the whole limit.
  const Scene scene;
  scene.add_problem("p", "{}", {{"7\n", "7\n"}});
  scene.write("p.c", solution(kDoubles));
  scene.write("judge.c", "#include <unistd.h>\nint main(void) { sleep(100); }");
  std::vector<pid_t> judges;
  for (const char* protocol : {"testlib", "icpc"}) {
    judges.push_back(
        scene.start({"submit", "p.c", "--checker", "judge.c", "--protocol", protocol}, protocol));
  }
  for (const pid_t pid : judges) CHECK(wait_for_process(pid) == 3);
  CHECK_THAT(scene.read("testlib"), has("the checker was stopped"));
  CHECK_THAT(scene.read("icpc"), has("the checker was stopped"));
}

TEST_CASE("a checker's testlib exit codes") {
  const Scene scene;
  scene.add_problem("p", "{}", {{"", "0"}, {"", "1"}, {"", "2"}, {"", "3"}, {"", "7"}});
  scene.write("testcases/p/checker.py", "import sys\nsys.exit(int(open(sys.argv[3]).read()))");
  const Outcome outcome = scene.submit("p.c", solution(""));
  Words verdicts;
  for (int index = 0; index < 5; ++index) verdicts.push_back(outcome.result(index)["verdict"]);
  CHECK(verdicts == Words{"AC", "WA", "WA", "JE", "JE"});
  CHECK(outcome.exit_code == 3);
}

TEST_CASE("a checker finds the testlib.h beside it") {
  const Scene scene;
  scene.add_problem("p", "{}", {{"7\n", "7\n"}});
  scene.write("testcases/p/testlib.h", "const int kWrongAnswer = 1;\n");
  scene.write("testcases/p/checker.cpp",
              "#include " + GENERATE(as<std::string>{}, "\"testlib.h\"", "<testlib.h>") +
                  "\nint main() { return kWrongAnswer; }");
  CHECK(scene.submit("p.c", solution(kAsks)).verdict() == "WA");
}

TEST_CASE("an interactor decides, and a failure has a transcript") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  const std::string interactor = std::string(kAsks) + kWantsMultiple;
  CHECK(trial.interacted(interactor, kDoubles).exit_code == 0);
  const Outcome wrong = trial.interacted(interactor, kAddsOne);
  CHECK(wrong.verdict() == "WA");
  CHECK(wrong.message() == "8 is no multiple");
  CHECK_THAT(wrong.out, has("< 7\\n> 8\\n"));
  CHECK(trial.interacted(interactor, std::string(kDoubles) + "return 1;").verdict() == "RE");
}

TEST_CASE("an interactor and a solution: whoever fails first decides") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  const std::string interactor = std::string(kAsks) + kWantsMultiple;
  const std::string wrong = kAddsOne;
  CHECK(trial.interacted(interactor, wrong + R"(if (scanf("%d", &n) != 1) abort();)").verdict() ==
        "WA");
  CHECK(trial.interacted(interactor, wrong + R"(getchar(); getchar(); for (;;) puts("8");)")
            .verdict() == "WA");
  CHECK(trial.interacted(interactor, "abort();").verdict() == "RE");
  CHECK(trial.interacted(interactor, "").verdict() == "WA");
  CHECK(trial.interacted(interactor, "for (;;) {}").verdict() == "TLE");
}

TEST_CASE("an interactor that waits for an unflushed reply gives TLE and a hint") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  const Outcome outcome = trial.interacted(std::string(kAsks) + kWantsMultiple,
                                           R"(printf("%d\n", n); scanf("%d", &n);)");
  CHECK(outcome.verdict() == "TLE");
  CHECK_THAT(lowercase(outcome.message()), has("flush"));
}

TEST_CASE("an interactor's time is not charged to the solution") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  const std::string slow = "extern long clock(void); while (clock() < 300000) {} usleep(1500000);";
  CHECK(trial.interacted(slow + kAsks + kWantsMultiple, kDoubles).verdict() == "AC");
}

TEST_CASE("an interactor that breaks down is JE") {
  const Trial trial(GENERATE(as<std::string>{}, "testlib", "icpc"));
  check_judge_error(trial.interacted("abort();", kDoubles), "SIGABRT");
  check_judge_error(trial.interacted("return 77;", "abort();"), "code 77");
  check_judge_error(trial.interacted("no C at all", kDoubles), "does not compile");
}

TEST_CASE("an interactor's result file goes to the checker under testlib") {
  const Scene scene;
  scene.add_problem("p", "{}", {{"7\n", "7\n"}});
  scene.write("testcases/p/checker.c", judge_source("testlib", false, kWantsMultiple));
  scene.write("testcases/p/interactor.c", judge_source("testlib", true, std::string(kAsks) + R"(
    scanf("%d", &reply);
    fprintf(fopen(argv[2], "w"), "%d", reply);)"));
  CHECK(scene.submit("p.c", solution(kDoubles)).verdict() == "AC");
  CHECK(scene.submit("p.c", solution(kAddsOne)).message() == "8 is no multiple");
}

TEST_CASE("a checker's points add up in scored groups") {
  const std::string protocol = GENERATE("testlib", "icpc");
  const Scene scene;
  for (const char* name : {"sample/10", "secret/small/10", "secret/large/4", "secret/large/0"}) {
    scene.write(fmt::format("testcases/p/{}.in", name), Path(name).filename().string());
    scene.write(fmt::format("testcases/p/{}.ans", name), "");
  }
  scene.write("testcases/p/problem.json", R"({"protocol": ")" + protocol + R"(", "groups": {
    "small": {"points": 30, "out_of": 10},
    "large": {"points": 70, "out_of": 10, "scoring": "sum"}}})");
  scene.write(
      "testcases/p/checker.c",
      judge_source(
          protocol, false,
          R"(fscanf(output, "%d", &reply); if (reply == 0) return REJECT;)" +
              std::string(protocol == "icpc"
                              ? R"(fprintf(fopen("score.txt", "w"), "%d", reply); return 42;)"
                              : R"(fprintf(stderr, "points %d", reply); return 7;)")));

  const Outcome full = scene.submit("p.c", solution(R"(puts("10");)"));
  CHECK(full.exit_code == 0);
  CHECK(full.submission()["score"] == 100);
  const Outcome echo = scene.submit("p.c", solution(kAsks));
  CHECK(echo.verdict() == "WA");
  CHECK(echo.submission()["score"] == 44);
  const Outcome half = scene.submit("p.c", solution(R"(puts("5");)"));
  CHECK(half.exit_code == 1);
  CHECK(half.submission()["score"] == 35);
  CHECK_THAT(scene.judge({"submit", "p.c"}).out, has("35/100") && has("short of full points"));

  scene.write("testcases/p/problem.json", R"({"protocol": ")" + protocol + "\"}");
  CHECK(scene.submit("p.c", solution(kAsks)).submission()["score"] == 24);
}

}  // namespace judge::testing
