// What `stress` finds without an answer to compare with, and what it says when it finds nothing.

#include "tests/scene.h"

namespace judge::testing {
namespace {

/// Reads n numbers into `a`, and prints `result` after `body`.
std::string over_list(const std::string& body, const std::string& type = "long long") {
  return "#include <stdio.h>\n#include <stdlib.h>\nint n, a[100000];\n" + type +
         " result;\nint main(void) {\nscanf(\"%d\", &n);\n"
         "for (int i = 0; i < n; ++i) scanf(\"%d\", &a[i]);\n" +
         body + "\nprintf(\"%lld\\n\", (long long)result); }\n";
}

const std::string kSumLoop = "for (int i = 0; i < n; ++i) result += a[i];";
/// The same sum, in time that no limit allows at the full size.
const std::string kSlowSum =
    kSumLoop + " for (volatile long i = 0; i < (n > 30000 ? 1L * n * n * n : 0); ++i) {}";

void add_array_sum(const Scene& scene) {
  scene.add_problem("sum", R"({"time_limit": 0.5})", {{"2\n1 5\n", "6\n"}});
  scene.write("testcases/sum/input.spec", "n\na[n]\n1 <= n <= 40000\n0 <= a <= 10^9\n");
}

Outcome stress(const Scene& scene, const std::string& file, Words more) {
  more.insert(more.begin(), {"stress", file, "-p", "sum"});
  return scene.judge(more);
}

}  // namespace

TEST_CASE("with no reference, a time-out at the full size is a counterexample") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("solutions/sum/solution.c", over_list(kSlowSum));
  const Outcome outcome =
      stress(scene, "solutions/sum/solution.c", {"--runs", "40", "--json", "--no-diagnose"});
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.json()["compared"] == false);
  Json example = outcome.json()["counterexample"];
  CHECK(example["verdict"] == "TLE");
  CHECK(example["expected"].is_null());
  CHECK(example["values"] == 40001);

  const Outcome saved = stress(scene, "solutions/sum/solution.c", {"--from", "full0", "--save"});
  CHECK(saved.out.size() < 4000);
  CHECK_THAT(saved.err, has("has no answer"));
  CHECK(scene.judge({"submit", "solutions/sum/solution.c", "--case", "secret/stress-1", "--json"})
            .verdict() == "TLE");
  CHECK(stress(scene, "solutions/sum/solution.c", {"--from", "fully"}).exit_code == 2);
}

TEST_CASE("beyond the size that a brute force can do, the limits are still tested") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("slow.c", over_list(kSlowSum));
  scene.write("fast.c", over_list(kSumLoop));
  scene.write("brute.c", over_list(kSumLoop + " while (n > 30000) {}"));
  const Words flags{"--reference", "brute.c", "--runs", "33", "--json", "--no-diagnose"};
  CHECK(stress(scene, "slow.c", flags).json()["counterexample"]["verdict"] == "TLE");

  const Outcome clean = stress(scene, "fast.c", flags);
  CHECK(clean.exit_code == 0);
  CHECK(clean.json()["compared"] == true);
  Json coverage = clean.json()["coverage"];
  CHECK(coverage["inputs"] == 33);
  CHECK(coverage["compared"] == 32);
  CHECK(coverage["most_values"] == 40001);
  CHECK(coverage["most_values_compared"] < 30000);
}

TEST_CASE("with no reference, signed overflow is reported with its line") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("narrow.c", over_list(kSumLoop, "int"));
  const Outcome outcome = stress(scene, "narrow.c", {"--runs", "500", "--budget", "200", "--json"});
  CHECK(outcome.exit_code == 1);
  Json example = outcome.json()["counterexample"];
  CHECK_THAT(example.value("diagnosis", ""), has("narrow.c:8: signed integer overflow"));
  // Two values cannot pass 2^31, and three can.
  CHECK(example["values"] == 4);
}

TEST_CASE("a clean ending says what it covered, and that nothing was compared") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("fast.c", over_list(kSumLoop));
  const Outcome outcome = stress(scene, "fast.c", {"--runs", "32"});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.out, has("No failure in 32 runs") && has("up to 40001 values") &&
                              has("1 of the full size") && has("with sanitizers") &&
                              has("only crashes and limits") && has("% of the limit"));
  CHECK_THAT(outcome.err, has("most wrong answers would be missed"));
  CHECK_THAT(outcome.out, has("Check these answers by hand") && has("your output"));
}

TEST_CASE("a clean ending offers short runs to check by hand, unless answers were compared") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("skips.c", over_list(kSumLoop + " if (n == 1) result = -7;"));
  const Words flags{"--runs", "30", "--json", "--no-diagnose"};
  const Json runs = stress(scene, "skips.c", flags).json()["coverage"]["by_hand"];
  CHECK(runs.size() == 8);
  CHECK(std::ranges::any_of(runs, [](const Json& run) {
    return run.value("input", "").starts_with("1\n") && run["output"] == "-7\n";
  }));
  scene.write("solutions/sum/solution.c", scene.read("skips.c"));
  CHECK(stress(scene, "skips.c", flags).json()["coverage"]["by_hand"].empty());
}

TEST_CASE("differences that the statement leaves undecided are shown with both outputs") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("testcases/sum/statement.md", "Input\nA list.\nOutput\nPrint any good number.\n");
  scene.write("solutions/sum/solution.c", over_list(kSumLoop));
  scene.write("other.c", over_list(kSumLoop + " if (n == 1) result += 100;"));
  const Outcome outcome = stress(scene, "other.c", {"--runs", "20", "--json"});
  CHECK(outcome.exit_code == 0);
  const Json run = outcome.json()["coverage"]["by_hand"].at(0);
  CHECK(std::stoll(run.value("output", "")) == std::stoll(run.value("expected", "")) + 100);
  CHECK_THAT(stress(scene, "other.c", {"--runs", "20"}).out, has("were not judged"));
}

TEST_CASE("a fault that only the sanitizers see is a suspicion, and hides no crash") {
  const Scene scene;
  add_array_sum(scene);
  const std::string harmless = kSumLoop + " volatile int spare = 2147483647; spare += n;";
  scene.write("harmless.c", over_list(harmless));
  scene.write("crashes.c", over_list(harmless + " if (n > 3) abort();"));
  const Outcome alone = stress(scene, "harmless.c", {"--runs", "60"});
  CHECK(alone.exit_code == 1);
  CHECK_THAT(alone.out, has("Perhaps RE") && has("signed integer overflow"));
  Json example = stress(scene, "crashes.c", {"--runs", "60", "--json"}).json()["counterexample"];
  CHECK_THAT(example.value("message", ""), has("SIGABRT"));
  CHECK_FALSE(example.contains("suspicion"));
}

TEST_CASE("an input on which the reference crashes is taken as forbidden") {
  const Scene scene;
  add_array_sum(scene);
  scene.write("picky.c", over_list(kSumLoop + " if (n % 2 == 0) abort();"));
  scene.write("wrong_on_even.c", over_list(kSumLoop + " if (n % 2 == 0) return 7;"));
  const Outcome outcome =
      stress(scene, "wrong_on_even.c", {"--reference", "picky.c", "--runs", "30"});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(outcome.err, has("taken as forbidden"));
}

}  // namespace judge::testing
