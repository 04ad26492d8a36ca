#include "tests/scene.h"

namespace judge::testing {
namespace {

using namespace std::string_literals;

/// Prints its input. `^r` and `^m` stand for a CR and a byte-order mark, which an input loses.
constexpr std::string_view kEcho = R"(#include <stdio.h>
int main(void) {
  for (int c; (c = getchar_unlocked()) != EOF;) {
    if (c == '^') fputs(getchar() == 'r' ? "\r" : "\xEF\xBB\xBF", stdout);
    else putchar_unlocked(c);
  }
})";

/// The verdicts of all cases, in order.
std::string verdicts(const Scene& scene, const Words& flags = {}) {
  const Json submission = scene.submit("echo.c", kEcho, flags).submission();
  Words found;
  for (const Json& result : submission["cases"]) found.push_back(result["verdict"]);
  return join(found, " ");
}

}  // namespace

TEST_CASE("comparing: white space at the ends matters to exact, and line breaks to lines") {
  const Scene scene;
  scene.add_problem("echo", "{}",
                    {{"1 2^r\n3^r\n", "1 2\n3\n"},
                     {"1 2\n3\n", "1 2\r\n3\r\n"},
                     {"1 2 \n3\t\n", "1 2\n3\n"},
                     {"1 2\n3", "1 2\n3\n"},
                     {"1 2\n3\n\n\n", "1 2\n3\n"},
                     {"1\n2 3\n", "1 2\n3\n"},
                     {"1 2\r\n", "1 2\r\n"}});
  CHECK(verdicts(scene) == "AC AC AC AC AC AC AC");
  CHECK(verdicts(scene, {"--compare", "lines"}) == "AC AC AC AC AC WA AC");
  CHECK(verdicts(scene, {"--compare", "exact"}) == "WA WA WA WA WA WA AC");
}

TEST_CASE("comparing: a mark in a stored file is no difference, and one in the output is") {
  const Scene scene;
  const std::string utf8 = "\xEF\xBB\xBFok\r\n";
  const std::string little = "\xFF\xFEo\0k\0\r\0\n\0"s;
  const std::string big = "\xFE\xFF\0o\0k\0\n"s;
  scene.add_problem("echo", "{}",
                    {{utf8, "ok\n"},
                     {little, "ok\n"},
                     {big, "ok\n"},
                     {"ok\n", utf8},
                     {"ok\n", little},
                     {"ok\n", big},
                     {"^mok\n", "ok\n"}});
  CHECK(verdicts(scene) == "AC AC AC AC AC AC WA");
}

TEST_CASE("comparing: an extra token, a missing one and an empty output are told apart") {
  const Scene scene;
  scene.add_problem("echo", "{}", {{"1 2 3\n", "1 2\n"}, {"1\n", "1 2\n"}, {"", "1 2\n"}});
  const Outcome outcome = scene.submit("echo.c", kEcho);
  CHECK(outcome.verdict() == "WA");
  CHECK_THAT(outcome.message(0), has("extra token 3"));
  CHECK_THAT(outcome.message(1), has("missing token 2"));
  CHECK_THAT(outcome.message(2), has("the output is empty"));
}

TEST_CASE("comparing: bytes that are not text are escaped in every report") {
  const Scene scene;
  scene.add_problem("echo", "{}", {{"x\xff\0\x1b[2J\n"s, "x\n"}});
  const Outcome outcome = scene.submit(
      "echo.c", kEcho, {"--junit", "report.xml", "--html", "report.html", "--csv", "report.csv"});
  CHECK(outcome.message() == R"(line 1: expected x, got x\xff\x00\x1b[2J)");
  const std::string screen = scene.judge({"submit", "echo.c"}).out;
  CHECK_THAT(screen, has(R"(x\xff\x00\x1b[2J)"));
  for (const std::string& report : {screen, outcome.out, scene.read("report.xml"),
                                    scene.read("report.html"), scene.read("report.csv")}) {
    CHECK(report.find_first_of("\xff\0\x1b"s) == std::string::npos);
  }
}

TEST_CASE("comparing: numbers are text until there is a tolerance, and nan is never near") {
  const Scene scene;
  scene.add_problem("echo", "{}",
                    {{"1e-7 0.0000001 -0.0\n", "0 0 0\n"},
                     {"nan\n", "0\n"},
                     {"inf\n", "1e308\n"},
                     {"123456789012345678901\n", "123456789012345678902\n"}});
  CHECK(verdicts(scene) == "WA WA WA WA");
  CHECK(verdicts(scene, {"--tolerance", "1e-6"}) == "AC WA WA AC");
}

TEST_CASE("comparing: problem.json sets the mode, the tolerance and the case") {
  const Scene scene;
  scene.add_problem("echo", R"({"compare": "lines", "tolerance": 0.1, "ignore_case": true})",
                    {{"Yes 0.4\n", "YES 0.3\n"}, {"YES\n0.3\n", "YES 0.3\n"}});
  CHECK(verdicts(scene) == "AC WA");
}

TEST_CASE("comparing: a line of 50 MB is shown around its difference") {
  const Scene scene;
  const std::size_t length = 50'000'000;
  const std::string start(length, '7');
  scene.add_problem("echo", R"({"time_limit": 10})", {{start + "1234\n", start + "1294\n"}});
  scene.write("echo.c", kEcho);
  const Outcome outcome = scene.judge({"submit", "echo.c"});
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(outcome.out, has("771294") && has("771234") && has("50000003"));
  CHECK(outcome.out.size() < 4096);
}

}  // namespace judge::testing
