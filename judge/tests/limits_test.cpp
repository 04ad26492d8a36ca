#include "tests/scene.h"

namespace judge::testing {
namespace {

struct Habit {
  std::string name;
  std::string verdict;
  std::string in_message;
};

/// Judges fixtures/habits.c with one case for each habit, and checks them.
Outcome check_habits(const Scene& scene, const std::string& settings,
                     const std::vector<Habit>& habits, Words flags = {}) {
  std::vector<std::pair<std::string, std::string>> cases;
  cases.reserve(habits.size());
  for (const Habit& habit : habits) cases.emplace_back(habit.name + "\n", "ok\n");
  scene.add_problem("habits", settings, cases);
  flags.emplace_back("--no-diagnose");
  Outcome outcome = scene.submit("habits.c", fixture("habits.c"), flags);
  for (std::size_t i = 0; i < habits.size(); ++i) {
    INFO(habits[i].name.substr(0, 20) << ": " << outcome.result(i).dump().substr(0, 400));
    CHECK(outcome.result(i)["verdict"] == habits[i].verdict);
    CHECK_THAT(outcome.message(i), has(habits[i].in_message));
  }
  return outcome;
}

}  // namespace

TEST_CASE("limits: a correct program is accepted, however it behaves") {
  const Scene scene(any_host());
  const Outcome outcome = check_habits(scene, R"({"memory_limit": 64})",
                                       {{"sip" + std::string(100 * kMiB, ' '), "AC"},
                                        {"sparse", "AC"},
                                        {"chatty", "AC"},
                                        {"deep", "AC"},
                                        {"sharers", "AC"},
                                        {"early" + std::string(2 * kMiB, ' '), "AC"},
                                        {"devices", "AC"},
                                        {"scratch", "AC"},
                                        {"scratch", "AC"}},
                                       {"-j", "1"});
  CHECK(outcome.result(0)["memory_kib"] < 8 * 1024);
  CHECK(outcome.result(1)["memory_kib"] < 8 * 1024);
}

TEST_CASE("limits: a crash is RE, and is explained in words") {
  const Scene scene(any_host());
  const Outcome outcome = check_habits(scene, R"({"memory_limit": 64})",
                                       {{"exit", "RE", "code 1"},
                                        {"assert", "RE", "SIGABRT: a failed assertion: zero == 1"},
                                        {"divide", "RE", "division by zero"},
                                        {"bottomless", "RE", "stack overflow"},
                                        {"wrong-then-crash", "RE", "SIGABRT"}});
  CHECK(outcome.result(0)["exit_code"] == 1);
  CHECK(outcome.result(1)["signal"] == "SIGABRT");
  CHECK(outcome.result(1)["exit_code"].is_null());
}

TEST_CASE("limits: all of a program's time counts") {
  const Scene scene(any_host());
  check_habits(scene, R"({"time_limit": 0.3})",
               {{"sleep", "TLE", "idle and not computing"},
                {"spin", "TLE", "stopped after"},
                {"threads", "TLE"},
                {"children", "TLE"},
                {"unwaited", "TLE"}});
}

TEST_CASE("limits: all of a program's memory and output counts") {
  const Scene scene(any_host());
  const Outcome outcome =
      check_habits(scene, R"({"memory_limit": 64, "output_limit": 8})",
                   {{"hog", "MLE"}, {"spike", "MLE"}, {"hogs", "MLE"}, {"flood", "OLE", "8 MiB"}});
  CHECK(outcome.result(0)["memory_kib"] < 512 * 1024);
}

TEST_CASE("limits: a hard limit on the stack that the judge cannot lift is named") {
  Scene scene;
  scene.add_problem("a", "{}", {{"", "1"}});
  CHECK_THAT(scene.submit("a.py", "print(1)").err, !has("stack"));
  scene.wrapper = {"/usr/bin/prlimit", "--stack=8388608"};
  const Outcome outcome = scene.submit("a.py", "print(1)");
  CHECK(outcome.verdict() == "AC");
  CHECK_THAT(outcome.err, has("stack is 8 MiB"));
}

TEST_CASE("limits: a bounded part of much stderr is shown on failure") {
  const Scene scene;
  scene.add_problem("habits", "{}", {{"chatty\n", "no\n"}});
  const Outcome outcome = scene.submit("habits.c", fixture("habits.c"));
  CHECK(outcome.verdict() == "WA");
  CHECK_THAT(outcome.out, has("xxxxxxxx"));
  CHECK(outcome.out.size() < 16 * kKiB);
}

TEST_CASE("limits: input and output files work under the names in problem.json") {
  const Scene scene(any_host());
  scene.add_problem("files", R"({"input_file": "input.txt", "output_file": "output.txt"})",
                    {{"20\n", "40\n"}, {"4\n", "8\n"}});
  const std::string body = R"(int n; scanf("%d", &n); printf("%d\n", 2 * n); })";
  const std::string start = "#include <stdio.h>\nint main(void) {";
  const std::string redirect =
      R"(freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);)";
  CHECK(scene.submit("files.c", start + redirect + body, {"-j", "1"}).verdict() == "AC");
  CHECK(scene.submit("files.c", start + body).verdict() == "AC");
  CHECK(scene.submit("files.c", start + redirect + "puts(\"40\"); }").result(1)["verdict"] == "WA");
}

TEST_CASE("limits: a time just over the limit is measured again, and one far over is not") {
  const Scene scene;
  // Slow on its first run only. It needs a file that outlasts the run, so isolation is off.
  const std::string source = R"(#include <stdio.h>
#include <time.h>
int main(void) {
  char path[999];
  long ms;
  scanf("%ld %998[^\n]", &ms, path);
  if (fopen(path, "wx")) while (clock() < ms * 1000) {}
  puts("ok");
})";
  scene.add_problem(
      "once", R"({"time_limit": 0.5})",
      {{"530 " + (scene / "a").string(), "ok"}, {"2000 " + (scene / "b").string(), "ok"}});
  const Outcome outcome = scene.submit("once.c", source, {"--isolation", "off"});
  CHECK(outcome.result(0)["verdict"] == "AC");
  CHECK(outcome.result(1)["verdict"] == "TLE");
}

}  // namespace judge::testing
