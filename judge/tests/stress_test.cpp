#include "tests/scene.h"

namespace judge::testing {
namespace {

/// Prints the largest of n numbers, starting from `start`, after running `first`.
std::string maximum(const std::string& start, const std::string& first = "") {
  return "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n, x, best = " + start +
         "; scanf(\"%d\", &n);\n" + first +
         "\nwhile (n-- && scanf(\"%d\", &x) == 1) if (x > best) best = x;"
         " printf(\"%d\\n\", best); }";
}

void add_maximum(const Scene& scene) {
  scene.add_problem("max", R"({"time_limit": 0.1})",
                    {{"2\n1 5\n", "5\n"}, {"6\n-40 -9 -70 -12 -33 -8\n", "-8\n"}});
  scene.write("testcases/max/input.spec", "n\na[n]\n1 <= n <= 100\n|a| <= 100\n");
  scene.write("solutions/max/solution.c", maximum("-100"));
  scene.write("from_zero.c", maximum("0"));
}

Json found(const Outcome& outcome) {
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.json()["ok"] == false);
  return outcome.json().at("counterexample");
}

}  // namespace

TEST_CASE("stress finds a failing input, shrinks it, and repeats for a seed") {
  const Scene scene;
  add_maximum(scene);
  const Outcome first = scene.judge({"stress", "from_zero.c", "-p", "max", "--json", "-j", "1"});
  Json example = found(first);
  CHECK(first.json()["format"] == 1);
  CHECK(example["input"] == "1\n-1\n");
  CHECK(example["expected"] == "-1\n");
  CHECK(example["output"] == "0\n");
  CHECK(example["verdict"] == "WA");
  CHECK(example["seed"] == first.json()["runs"]);

  CHECK(found(scene.judge({"stress", "from_zero.c", "-p", "max", "--json", "-j", "4"})) == example);
  CHECK(found(scene.judge({"stress", "from_zero.c", "-p", "max", "--json", "--runs", "1", "--seed",
                           example["seed"].dump()})) == example);

  const Outcome shown = scene.judge({"stress", "from_zero.c", "-p", "max"});
  CHECK_THAT(shown.out, has("expected -1, got 0") && has("--runs 1 --save"));
  CHECK_FALSE(fs::exists(scene / "testcases/max/secret/stress-1.in"));
  CHECK(scene.judge({"stress", "from_zero.c", "-p", "max", "--save"}).exit_code == 1);
  CHECK(scene.read("testcases/max/secret/stress-1.in") == "1\n-1\n");
  CHECK(scene.read("testcases/max/secret/stress-1.ans") == "-1\n");
  CHECK_THAT(scene.judge({"stress", "from_zero.c", "-p", "max", "--save"}).err, has("already"));
  CHECK_FALSE(fs::exists(scene / "testcases/max/secret/stress-2.in"));
}

TEST_CASE("stress passes a correct solution, within its runs or its budget") {
  const Scene scene;
  add_maximum(scene);
  scene.write("max.c", maximum("-999"));
  const Outcome counted = scene.judge({"stress", "max.c", "--runs", "70", "--json"});
  CHECK(counted.exit_code == 0);
  CHECK(counted.json()["runs"] == 70);
  CHECK(counted.json()["counterexample"].is_null());
  CHECK_THAT(scene.judge({"stress", "max.c", "--budget", "0.3"}).out, has("No failure in"));
}

TEST_CASE("stress finds crashes and time-outs, and shrinking keeps the way of failing") {
  const Scene scene;
  add_maximum(scene);
  scene.write("crash.c", maximum("-100", "if (n > 6) abort();"));
  Json crash = found(scene.judge({"stress", "crash.c", "-p", "max", "--json", "--no-diagnose"}));
  CHECK(crash["verdict"] == "RE");
  CHECK(crash["input"] == "7\n0 0 0 0 0 0 0\n");

  scene.write("slow.c", maximum("-100", "while (n == 2) {}"));
  Json slow = found(scene.judge({"stress", "slow.c", "-p", "max", "--json"}));
  CHECK(slow["verdict"] == "TLE");
  CHECK(slow["input"] == "2\n0 0\n");

  scene.write("both.c", maximum("0", "if (n < 3) return 1;"));
  Json wrong =
      found(scene.judge({"shrink", "both.c", "-p", "max", "--case", "secret/2", "--json"}));
  CHECK(wrong["verdict"] == "WA");
  CHECK(wrong["input"] == "3\n-1 -1 -1\n");
}

TEST_CASE("stress does not wait for runs that come after a failing one") {
  const Scene scene;
  scene.write("gen.c", "#include <stdio.h>\nint main(int argc, char** argv) { puts(argv[1]); }");
  scene.write("right.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }");
  scene.write("wrong.c",
              "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int seed; scanf(\"%d\", "
              "&seed); sleep(2); while (seed == 2) pause(); }");
  // The budget leaves no time for further runs, and the limit is past the test's own.
  CHECK(found(scene.judge({"stress", "wrong.c", "--generator", "gen.c", "--reference", "right.c",
                           "-j", "2", "-t", "3000", "--budget", "1.5", "--json"}))["seed"] == 1);
}

TEST_CASE("a solution whose output waits for a slow reference is not taken as too slow") {
  const Scene scene;
  scene.add_problem("long", R"({"time_limit": 10})", {});
  scene.write("testcases/long/input.spec", "n\n1 <= n <= 9\n");
  const auto printing_much = [](const std::string& first) {
    return "#include <stdio.h>\n#include <unistd.h>\nint main(void) { " + first +
           " for (int i = 0; i < 200000; ++i) puts(\"1234\"); }";
  };
  scene.write("solutions/long/solution.c", printing_much("sleep(2);"));
  scene.write("quick.c", printing_much(""));
  const Outcome outcome = scene.judge(
      {"stress", "quick.c", "-p", "long", "-t", "0.1", "-j", "2", "--runs", "1", "--json"});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.json()["coverage"]["compared"] == 1);
}

TEST_CASE("a search goes on after a long row of inputs on which the reference crashes") {
  const Scene scene;
  scene.write("gen.c", "#include <stdio.h>\nint main(int argc, char** argv) { puts(argv[1]); }");
  const auto reading = [](const std::string& body) {
    return "public class Main { public static void main(String[] args) {\n"
           "int n = new java.util.Scanner(System.in).nextInt(); " +
           body + " } }";
  };
  scene.write("right/Main.java", reading("if (n > 1 && n < 900) System.exit(1);"));
  scene.write("wrong/Main.java", reading("if (n == 900) System.out.println(n);"));
  CHECK(found(scene.judge({"stress", "wrong/Main.java", "--generator", "gen.c", "--reference",
                           "right/Main.java", "-j", "2", "--runs", "900", "--json"}))["seed"] ==
        900);
}

TEST_CASE("stress obeys the validator program and the checker") {
  const Scene scene;
  add_maximum(scene);
  scene.write("testcases/max/validator.c",
              "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n == 1; }");
  CHECK(found(scene.judge({"stress", "from_zero.c", "-p", "max", "--json"}))["input"] ==
        "2\n-1 -1\n");

  scene.write("lenient.c", "int main(void) { return 0; }");
  scene.write("broken.c", "int main(void) { return 3; }");
  const Words stress{"stress", "from_zero.c", "-p", "max", "--runs", "40", "--checker"};
  for (const auto& [checker, exit_code] : {std::pair("lenient.c", 0), {"broken.c", 3}}) {
    Words words = stress;
    words.emplace_back(checker);
    CHECK(scene.judge(words).exit_code == exit_code);
  }
}

TEST_CASE("half of the points are a failure in stress and in shrink") {
  const Scene scene;
  add_maximum(scene);
  scene.write("half.c", R"(#include <stdio.h>
int main(int argc, char** argv) { int got, right;
  fscanf(fopen(argv[2], "r"), "%d", &got); fscanf(fopen(argv[3], "r"), "%d", &right);
  if (got != right) fputs("points 0.5", stderr);
  return got == right ? 0 : 7; })");
  const std::string command = GENERATE("stress", "shrink");
  Json example =
      found(scene.judge({command, "from_zero.c", "-p", "max", "--checker", "half.c", "--json"}));
  CHECK(example["input"] == "1\n-1\n");
  CHECK(example["output"] == "0\n");
  CHECK_THAT(example["message"].get<std::string>(), has("short of full points") && has("0.5"));
}

TEST_CASE("a counterexample that cannot be saved is still shown") {
  const Scene scene(Host::OrdinaryUser);
  add_maximum(scene);
  const Path secret = scene / "testcases/max/secret";
  fs::permissions(secret, fs::perms::owner_write, fs::perm_options::remove);
  const Outcome outcome = scene.judge({"stress", "from_zero.c", "-p", "max", "--save", "--json"});
  fs::permissions(secret, fs::perms::owner_write, fs::perm_options::add);
  CHECK(found(outcome)["input"] == "1\n-1\n");
  CHECK_FALSE(found(outcome).contains("saved"));
  CHECK_THAT(outcome.err, has("not saved") && has("secret"));
}

TEST_CASE("stress finds a word from the source, and shrinks an endless loop in a warm language") {
  const Scene scene;
  scene.add_problem("word", R"({"time_limit": 1})", {});
  scene.write("testcases/word/input.spec", "s\ns is a string of \"a-z\"\n1 <= len(s) <= 50\n");
  scene.write("solutions/word/solution.py", "print(len(input()))");
  scene.write("special.py", "s = input()\nprint(0 if s == 'quartz' else len(s))");
  CHECK(found(scene.judge({"stress", "special.py", "-p", "word", "--runs", "3000",
                           "--json"}))["input"] == "quartz\n");

  scene.write("endless.py", "s = input()\nwhile len(s) > 1 and s[0] != s[1]: pass\nprint(len(s))");
  Json endless =
      found(scene.judge({"stress", "endless.py", "-p", "word", "--budget", "200", "--json"}));
  CHECK(endless["verdict"] == "TLE");
  CHECK(endless["values"] == 2);
}

TEST_CASE("a wrong answer that only a warm run gives is not reported, and hides no real one") {
  const Scene scene;
  scene.add_problem("same", "{}", {});
  scene.write("testcases/same/input.spec", "n\n1 <= n <= 9\n");
  scene.write("solutions/same/solution.py", "print(input())");
  const auto stress = [&](const std::string& wrong_at) {
    scene.write("a.py",
                "import gc\nn = int(input())\nis_warm = gc.get_freeze_count() > 0\n"
                "print(0 if (is_warm and n < 5) or n == " +
                    wrong_at + " else n)");
    return scene.judge({"stress", "a.py", "-p", "same", "--budget", "200", "--json"});
  };
  CHECK(stress("0").exit_code == 0);
  CHECK(found(stress("8"))["input"] == "8\n");
}

TEST_CASE("stress works on loose files, and reports the smallest failing input") {
  const Scene scene;
  scene.write("wrong.c", maximum("0"));
  scene.write("right.c", maximum("-100"));
  // Every fifth seed gives negative numbers; the fewest of them come first at seed 20.
  scene.write("gen.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) { int seed = atoi(argv[1]), n = seed < 20 ? 5 : 2;
  if (seed == 1000) return 4;
  printf("%d\n", n); while (n--) printf("%d ", seed % 5 ? seed : -seed); })");
  const auto stress = [&](const std::string& reference, const Words& more) {
    Words words{"stress", "wrong.c", "--generator", "gen.c", "--reference", reference, "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return scene.judge(words);
  };
  CHECK(found(stress("right.c", {"--runs", "19"}))["seed"] == 5);
  Json smallest = found(stress("right.c", {"--runs", "40"}));
  CHECK(smallest["seed"] == 20);
  CHECK(smallest["input"] == "2\n-20 -20 ");

  const Outcome failed = stress("right.c", {"--seed", "1000", "--runs", "1"});
  CHECK(failed.exit_code == 2);
  CHECK_THAT(failed.err, has("gen.c") && has("seed 1000"));

  scene.write("crashes.c", "int main(void) { return 1; }");
  const Outcome unanswered = stress("crashes.c", {});
  CHECK(unanswered.exit_code == 2);
  CHECK_THAT(unanswered.err, has("the reference failed"));
}

TEST_CASE("shrink takes the first case that fails, and can keep the result") {
  const Scene scene;
  add_maximum(scene);
  Json example = found(scene.judge(
      {"shrink", "from_zero.c", "-p", "max", "--json", "--save", "--name", "negative"}));
  CHECK(example["case"] == "secret/2");
  CHECK(example["seed"].is_null());
  CHECK(scene.read("testcases/max/secret/negative.in") == "1\n-1\n");

  const Outcome passed =
      scene.judge({"shrink", "from_zero.c", "-p", "max", "--case", "secret/1", "--json"});
  CHECK(passed.exit_code == 0);
  CHECK(passed.json()["counterexample"].is_null());
}

TEST_CASE("shrink takes a full-size case of a shipped problem down to a glance") {
  const Scene scene;
  for (const auto& [solution, stored] :
       {std::pair("downhill/wrong_answer/never_steps_up.cpp", "xl-longest-path-by-columns"),
        {"robot/wrong_answer/never_moves_left.cpp", "xl-random"}}) {
    const Path file = Path(JUDGE_SOURCE_DIR) / "solutions" / solution;
    Json example =
        found(scene.judge({"shrink", file, "--case", stored, "--budget", "300", "--json"}));
    CHECK(example["values_found"] > 240'000);
    CHECK(split_words(example["input"].get<std::string>()).size() <= 16);
  }
}

TEST_CASE("stress and shrink say what they lack") {
  const Scene scene;
  add_maximum(scene);
  const auto refusal = [&](const std::string& command, const Words& more = {}) {
    Words words{command, "from_zero.c", "-p", "max"};
    words.insert(words.end(), more.begin(), more.end());
    const Outcome outcome = scene.judge(words);
    CHECK(outcome.exit_code == 2);
    return outcome.err;
  };
  CHECK_THAT(refusal("stress", {"--runs", "0"}), has("--runs"));
  CHECK_THAT(refusal("stress", {"--generator", "nowhere.py"}), has("nowhere.py"));
  CHECK_THAT(refusal("stress", {"--save", "--name", "2"}), has("taken"));

  scene.write("typo.c", "int main(void) { oops }");
  const Outcome typo = scene.judge({"stress", "typo.c", "-p", "max"});
  CHECK(typo.exit_code == 1);
  CHECK_THAT(typo.out, has("oops"));

  scene.write("testcases/max/input.spec", "n\na[n]\n1 <= n <= 5\n|a| <= 100\n");
  CHECK_THAT(refusal("shrink"), has("2.in: line 1: n = 6 breaks"));
  scene.write("testcases/max/input.spec", "n\na[m]\n");
  CHECK_THAT(refusal("stress"), has("input.spec:2:3: "));
  fs::remove(scene / "testcases/max/input.spec");
  fs::remove_all(scene / "testcases/max/secret");
  CHECK_THAT(refusal("stress"), has("no cases and no statement"));
}

}  // namespace judge::testing
