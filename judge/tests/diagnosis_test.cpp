#include "tests/scene.h"

namespace judge::testing {
namespace {

/// The harmless overflow on line 9 must never be blamed.
constexpr std::string_view kCrashes = R"(#include <cassert>
#include <cstdio>
#include <vector>
int table[10];
int down(int n) { volatile int pad[64] = {n}; return down(n + 1) + pad[0]; }
int main() {
  int n;
  scanf("%d", &n);
  volatile int wrapped = 2147483647 + n;
  std::vector<int> values(3);
  if (n == 1) values[n * 100000000] = 1;
  if (n == 2) table[n * 100000000] = 1;
  if (n == 3) printf("%d", wrapped / (n - 3 + table[0]));
  if (n == 4) assert(n < 0);
  if (n == 5) down(0);
  if (n == 6) values.at(7) = 1;
  if (n == 7) values.reserve(9), values[3] = 1;
  printf("%d\n", n + values[0] * table[1]);
})";

void add_cases(const Scene& scene) {
  scene.add_problem(
      "a", R"({"memory_limit": 32})",
      {{"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}, {"6", "6"}, {"7", "7"}});
}

std::string diagnosis_of(const Outcome& outcome, std::size_t index = 0) {
  return outcome.result(index).value("diagnosis", "");
}

}  // namespace

TEST_CASE("diagnosis: a C++ crash is traced to its line, and the verdict stays") {
  const Scene scene(any_host());
  add_cases(scene);
  const Outcome outcome = scene.submit("a.cpp", kCrashes, {"--case", "1"});
  CHECK(outcome.result()["signal"] == "SIGSEGV");
  CHECK_THAT(diagnosis_of(outcome),
             has("out-of-bounds index") && has("a.cpp:11") && has("values[n * 100000000] = 1;"));
  CHECK_THAT(scene.judge({"submit", "a.cpp", "--case", "1"}).out, has("a.cpp:11"));
  CHECK(diagnosis_of(scene.submit("a.cpp", kCrashes, {"--case", "1", "--no-diagnose"})).empty());
}

TEST_CASE("diagnosis: with --debug every case is traced, and no verdict changes") {
  const Scene scene;
  add_cases(scene);
  const Outcome outcome = scene.submit("a.cpp", kCrashes, {"--debug"});
  CHECK_THAT(diagnosis_of(outcome, 1), has("out of bounds") && has("a.cpp:12"));
  CHECK_THAT(diagnosis_of(outcome, 2), has("division by zero") && has("a.cpp:13"));
  CHECK_THAT(diagnosis_of(outcome, 3), has("n < 0") && has("a.cpp:14"));
  CHECK_THAT(diagnosis_of(outcome, 4), has("stack overflow") && has("a.cpp:5"));
  CHECK_THAT(outcome.message(5), has("uncaught exception: std::out_of_range"));
  CHECK_THAT(diagnosis_of(outcome, 5), has("a.cpp:16"));
  CHECK(outcome.result(6)["verdict"] == "AC");
  CHECK_THAT(diagnosis_of(outcome, 6), has("a.cpp:17"));
}

TEST_CASE("diagnosis: a local array that is too large is a stack overflow") {
  const Scene scene;
  add_cases(scene);
  const Outcome outcome = scene.submit(
      "a.c", "int main(void) {\n  volatile char big[50 << 20];\n  big[0] = 0;\n  return big[0];\n}",
      {"--case", "1"});
  CHECK_THAT(diagnosis_of(outcome), has("stack overflow") && has("a.c:"));
}

TEST_CASE("diagnosis: Java and Python show the exception and the user's own line") {
  const Scene scene;
  scene.add_problem("a", "{}", {{"", "1"}});
  const Outcome python =
      scene.submit("a.py", "import json\ndef load():\n    return json.loads('{')\nload()\n");
  CHECK_THAT(diagnosis_of(python),
             has("JSONDecodeError") && has("a.py:3") && has("return json.loads"));
  CHECK_THAT(python.out, !has(scene.cache()));

  const Outcome java = scene.submit("a.java",
                                    "public class Main {\n  public static void main(String[] a) {\n"
                                    "    new java.util.ArrayList<Integer>().get(4);\n  }\n}\n");
  CHECK_THAT(diagnosis_of(java),
             has("IndexOutOfBoundsException") && has("a.java:3") && has(".get(4);"));
}

}  // namespace judge::testing
