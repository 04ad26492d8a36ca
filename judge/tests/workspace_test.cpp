#include "tests/scene.h"

namespace judge::testing {
namespace {

constexpr std::string_view kEchoNumber = R"(#include <stdio.h>
int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); })";

}  // namespace

TEST_CASE("workspace: what new makes is judged once it has a case") {
  const Scene scene;
  scene.write("template.c", "int main(void) {}\n");
  REQUIRE(scene.judge({"new", "echo"}).exit_code == 0);
  const Words submit{"submit", "solutions/echo/solution.c", "--json"};
  const Outcome empty = scene.judge(submit);
  CHECK(empty.exit_code == 2);
  CHECK_THAT(empty.err, has("no cases") && has("add -p echo"));

  // The template neither gives an answer nor contradicts one, and is not in a regression.
  scene.write("answer.txt", "hello\n");
  CHECK(scene.judge({"add", "-p", "echo", "-a", "answer.txt"}, "hello\n").exit_code == 0);
  CHECK(scene.judge(submit).verdict() == "WA");
  CHECK_THAT(scene.judge({"regress"}).err, has("no solutions"));

  scene.write("solutions/echo/solution.c", kEchoNumber);
  CHECK(scene.judge({"add", "-p", "echo", "--name", "more"}, "world\n").exit_code == 0);
  CHECK(scene.read("testcases/echo/secret/more.ans") == "world\n");
  const Outcome regression = scene.judge({"regress", "--json"});
  CHECK(regression.exit_code == 0);
  CHECK(regression.submission()["cases"].size() == 2);
}

TEST_CASE("workspace: new takes the nearest template, and overwrites nothing") {
  const Scene scene;
  REQUIRE(scene.judge({"new", "built-in"}).exit_code == 0);
  CHECK_THAT(scene.read("solutions/built-in/solution.cpp"), has("int main()"));

  scene.write(scene.home() / ".config/judge/template.py", "# the user's\n");
  fs::create_directory(scene / "below");
  REQUIRE(scene.judge({"-C", "below", "new", "내리막 길"}).exit_code == 0);
  CHECK(scene.read("solutions/내리막 길/solution.py") == "# the user's\n");

  scene.write("solutions/begun/solution.c", kEchoNumber);
  REQUIRE(scene.judge({"new", "begun"}).exit_code == 0);
  CHECK(list_folder(scene / "solutions/begun").size() == 1);
  CHECK(scene.read("solutions/begun/solution.c") == kEchoNumber);

  const Outcome again = scene.judge({"new", "Begun"});
  CHECK(again.exit_code == 2);
  CHECK_THAT(again.err, has("exists already"));
}

TEST_CASE("workspace: new refuses a name that is no folder's, and leaves nothing") {
  const Scene scene;
  for (const char* name : {"../up", "a/b", ".", ".hidden", "", "line\nbreak"}) {
    CHECK(scene.judge({"new", name}).exit_code == 2);
  }
  CHECK(fs::is_empty(scene.path()));
}

TEST_CASE("workspace: list shows own and shipped problems, and goes on past a broken one") {
  const Scene scene;
  CHECK_THAT(scene.judge({"list"}).out, has("downhill") && has("1520") && has("new NAME"));

  scene.add_problem("robot", R"({"title": "\u001b[2JMine", "aliases": ["r2"], "time_limit": 0.5})",
                    {{"1\n", "1\n"}});
  const Outcome table = scene.judge({"list"});
  CHECK(table.exit_code == 0);
  CHECK_THAT(table.out, has("Mine") && has("0.5 s") && !has("\x1b") && !has("2169"));

  scene.add_problem("broken", "{", {});
  const Outcome listed = scene.judge({"list", "--json"});
  CHECK(listed.exit_code == 2);
  Json json = listed.json();
  CHECK(json["errors"][0]["problem"] == "broken");
  CHECK(json["problems"][0]["name"] == "robot");
  CHECK(json["problems"][0]["cases"] == 1);
  CHECK(json["problems"][0]["shipped"] == false);
  CHECK(json["problems"][1]["shipped"] == true);
  CHECK(scene.judge({"list", "--names"}).out ==
        "1520\n2169\n42898\nbroken\ndownhill\nr2\nrobot\nschool-path\n");
}

TEST_CASE("workspace: a shipped problem comes after the user's own") {
  const Scene scene;
  const auto cases_of = [&](const Words& more) {
    Words words{"--fail-fast"};
    words.insert(words.end(), more.begin(), more.end());
    return scene.submit("2169.c", kEchoNumber, words).submission().at("cases").size();
  };
  scene.write("robot", "a compiled program");
  scene.write("input.txt", "typed by hand, with no answer\n");
  CHECK(cases_of({}) >= 30);
  CHECK(cases_of({"-p", "robot"}) >= 30);
  scene.write("output.txt", "");
  CHECK(cases_of({}) == 1);
  scene.add_problem("mine", R"({"aliases": ["2169"]})", {{"", ""}, {"", ""}});
  CHECK(cases_of({}) == 2);
}

TEST_CASE("workspace: files saved on Windows are read as clean ones") {
  const Scene scene;
  scene.add_problem("echo", "\xEF\xBB\xBF{\r\n\"compare\": \"Lines\"\r\n}\r\n",
                    {{"\xEF\xBB\xBFx\r\n", std::string("\xFF\xFEx\0\r\0\n\0", 8)}});
  scene.write("testcases/echo/secret/1.in:Zone.Identifier", "[ZoneTransfer]");
  const Outcome outcome = scene.submit("echo.c", kEchoNumber);
  CHECK(outcome.verdict() == "AC");
  CHECK(outcome.submission()["cases"].size() == 1);
}

TEST_CASE("workspace: bad input is exit 2 with one message that names the cause") {
  const Scene scene;
  const std::vector<std::pair<std::string, std::string>> one_case{{"1\n", "1\n"}};
  scene.add_problem("sound", "{}", one_case);
  scene.add_problem("syntax", "{\n  \"time_limit\": 1,\n}", one_case);
  scene.add_problem("misspelt", R"({"time_limt": 1})", one_case);
  scene.add_problem("zero", R"({"memory_limit": 0})", one_case);
  scene.add_problem("future", R"({"format": 7})", one_case);
  scene.add_problem("site", R"({"rules": "nowhere"})", one_case);
  scene.add_problem("empty", "{}", {});
  scene.write("a.c", kEchoNumber);
  scene.write("a.xyz", kEchoNumber);
  const std::vector<std::pair<Words, Words>> calls{
      {{"a.c", "-p", "suond"}, {"suond", "\"sound\"?"}},
      {{"a.c", "-p", "downhil"}, {"\"downhill\"?"}},
      {{"a.c", "-p", "no/folder"}, {"no/folder"}},
      {{"a.c", "-p", "."}, {"holds problems"}},
      {{"a.c"}, {"a.c", "-p"}},
      {{"gone.c", "-p", "sound"}, {"gone.c"}},
      {{"a.xyz", "-p", "sound"}, {".xyz"}},
      {{"a.c", "-p", "syntax"}, {"syntax/problem.json", "line 3"}},
      {{"a.c", "-p", "misspelt"}, {"misspelt/problem.json", "time_limt", "\"time_limit\"?"}},
      {{"a.c", "-p", "zero"}, {"zero/problem.json", "memory_limit", "above 0"}},
      {{"a.c", "-p", "future"}, {"future/problem.json", "\"format\" 7"}},
      {{"a.c", "-p", "site"}, {"site/problem.json", "nowhere"}},
      {{"a.c", "-p", "empty"}, {"testcases/empty", "no cases"}},
  };
  for (auto [call, causes] : calls) {
    call.insert(call.begin(), "submit");
    const Outcome outcome = scene.judge(call);
    CHECK(outcome.exit_code == 2);
    CHECK(outcome.out.empty());
    CHECK(split_lines(outcome.err).size() == 1);
    for (const std::string& cause : causes) CHECK_THAT(outcome.err, has(cause));
  }
}

}  // namespace judge::testing
