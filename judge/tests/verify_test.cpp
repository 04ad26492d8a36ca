#include "base/hash.h"
#include "tests/scene.h"

namespace judge::testing {
namespace {

std::string printing_of_n(const std::string& expression, const std::string& before = "") {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
         "int main(void) { int n; scanf(\"%d\", &n); " +
         before + R"( printf("%d\n", )" + expression + "); }";
}

/// A sound problem: twice a number from 1 to 9.
class Twice : public Scene {
 public:
  Twice() {
    add_problem("twice", "{}", {{"1\n", "2\n"}, {"5\n", "10\n"}, {"9\n", "18\n"}});
    put("input.spec", "n\n\n1 <= n <= 9\n");
    solve("solution.c", printing_of_n("2 * n"));
  }

  void put(const std::string& name, const std::string& text) const {
    write("testcases/twice/" + name, text);
  }
  std::string get(const std::string& name) const { return read("testcases/twice/" + name); }
  void solve(const std::string& name, const std::string& source) const {
    write("solutions/twice/" + name, source);
  }
  Outcome verify() const { return judge({"verify", "--json"}); }
  Outcome update() const { return judge({"verify", "twice", "--json", "--update-answers"}); }
};

/// The first problem's faults or warnings, each as "CHECK SUBJECT".
Words listed(const Outcome& outcome, const std::string& kind) {
  const Json report = outcome.json();
  Words rows;
  for (const Json& one : report.at("problems").at(0).at(kind)) {
    rows.push_back(one["check"].get<std::string>() +
                   (one["subject"].is_null() ? "" : " " + one["subject"].get<std::string>()));
  }
  return rows;
}

Words updated(const Outcome& outcome) { return outcome.json()["problems"][0]["updated"]; }

}  // namespace

TEST_CASE("outside a workspace, verify takes the problem in the current folder") {
  const Scene scene;
  scene.write("problem.json", "{}");
  scene.write("input.spec", "n\n1 <= n <= 9\n");
  scene.write("sample/1.in", "10\n");
  scene.write("sample/1.ans", "20\n");
  const Outcome outcome = scene.judge({"verify", "--json"});
  CHECK(outcome.exit_code == 1);
  CHECK(listed(outcome, "faults") == listed(scene.judge({"verify", ".", "--json"}), "faults"));
}

TEST_CASE("verify passes a sound problem, with or without a description") {
  const Twice twice;
  twice.solve("wrong_answer/plus_one.c", printing_of_n("n + 1"));
  const Outcome outcome = twice.verify();
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.json()["ok"] == true);
  CHECK(listed(outcome, "warnings").empty());
  CHECK_THAT(twice.judge({"verify"}).out, has("twice · 3 cases · 2 solutions") && has("Verified"));

  fs::remove(twice / "testcases/twice/input.spec");
  const Outcome undescribed = twice.verify();
  CHECK(undescribed.exit_code == 0);
  CHECK(listed(undescribed, "warnings") == Words{"input"});
}

TEST_CASE("verify finds invalid inputs, wrong answers and unexpected verdicts") {
  const Twice twice;
  twice.put("validator.c", printing_of_n("n", "if (n == 5) return puts(\"not five\"), 1;"));
  twice.put("secret/big.in", "10\n");
  twice.put("secret/big.ans", "20\n");
  twice.put("secret/3.ans", "19\n");
  twice.put("secret/open.in", "2\n");
  twice.solve("run_time_error/calm.c", printing_of_n("2 * n"));
  const Outcome outcome = twice.verify();
  CHECK(outcome.exit_code == 1);
  CHECK(listed(outcome, "faults") == Words{"input secret/2", "input secret/big",
                                           "answer secret/open", "answer secret/3",
                                           "solution solutions/twice/solution.c",
                                           "solution solutions/twice/run_time_error/calm.c"});
  CHECK_THAT(twice.judge({"verify"}).out, has("not five") && has("1 <= n <= 9") && has("6 faults"));
}

TEST_CASE("verify warns of duplicates, unreached bounds and a tight time limit") {
  const Twice twice;
  twice.put("problem.json", R"({"time_limit": 0.4})");
  twice.put("secret/3.in", "5\r\n");
  twice.put("secret/3.ans", "10\r\n");
  twice.solve("accepted/slow.c", printing_of_n("2 * n", "while (n == 1 && clock() < 210000) {}"));
  const Outcome outcome = twice.verify();
  CHECK(outcome.exit_code == 0);
  CHECK(listed(outcome, "warnings") == Words{"duplicate secret/3", "bounds",
                                             "time_limit solutions/twice/accepted/slow.c",
                                             "time_limit"});
}

TEST_CASE("verify runs a recipe again, even when its input is cached") {
  const Twice twice;
  twice.put("generators/make.py", "print(7)");
  twice.put("secret/made.recipe",
            R"({"generator": "generators/make.py", "checksum": ")" + hash("7\n").hex() + "\"}");
  twice.put("secret/made.ans", "14\n");
  CHECK(twice.verify().exit_code == 0);
  twice.put("generators/make.py", "print(8)");
  const Outcome outcome = twice.verify();
  CHECK(outcome.exit_code == 1);
  CHECK(listed(outcome, "faults") == Words{"recipe secret/made"});
}

TEST_CASE("verify doubts an answer that the checker rejects, and a broken checker is JE") {
  const Twice twice;
  twice.put("secret/2.ans", "11\n");
  twice.put("checker.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 2)");
  CHECK(listed(twice.verify(), "warnings") == Words{"answer secret/2"});
  twice.put("checker.py", "raise SystemExit(3)");
  CHECK(twice.verify().exit_code == 3);
  CHECK(updated(twice.update()).empty());
  CHECK(twice.get("secret/2.ans") == "11\n");
}

TEST_CASE("verify --update-answers rewrites only the answers that differ") {
  const Twice twice;
  twice.put("secret/1.ans", "2 \r\n");
  twice.put("secret/2.ans", "11\n");
  twice.put("secret/new.in", "3\n");
  const Outcome outcome = twice.update();
  CHECK(outcome.exit_code == 0);
  CHECK(updated(outcome) == Words{"secret/2", "secret/new"});
  CHECK(twice.get("secret/1.ans") == "2 \r\n");
  CHECK(twice.get("secret/2.ans") == "10\n");
  CHECK(twice.get("secret/new.ans") == "6\n");
  CHECK(updated(twice.update()).empty());
}

TEST_CASE("verify --update-answers writes nothing without a reference that passes every case") {
  const Twice twice;
  twice.solve("solution.c", printing_of_n("3 * n", "if (n == 9) return 1;"));
  const Outcome outcome = twice.update();
  CHECK(outcome.exit_code == 1);
  CHECK(updated(outcome).empty());
  fs::remove(twice / "solutions/twice/solution.c");
  const Outcome without = twice.update();
  CHECK(without.exit_code == 2);
  CHECK_THAT(without.err, has("no reference"));
  CHECK(twice.get("secret/1.ans") == "2\n");
}

TEST_CASE("verify goes on past a broken problem, and refuses what is none") {
  const Twice twice;
  twice.add_problem("broken", "{}", {{"1\n", "1\n"}});
  twice.write("testcases/broken/input.spec", "n\n\n1 <= n <= <\n");
  const Outcome outcome = twice.verify();
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.json()["problems"][0]["ok"] == true);
  CHECK_THAT(outcome.json()["errors"][0]["message"].get<std::string>(), has("input.spec:3:"));
  CHECK_THAT(twice.judge({"verify", "twise"}).err, has("twice"));
  CHECK(twice.judge({"verify", "solutions/twice/solution.c"}).exit_code == 2);
}

}  // namespace judge::testing
