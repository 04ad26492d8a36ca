// What `stress` finds with a statement and no reference.

#include "tests/scene.h"

namespace judge::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void add_stated(const Scene& scene, const std::string& layout, const std::string& output,
                const Cases& cases) {
  scene.add_problem("p", "{}", cases);
  scene.write("testcases/p/input.spec", layout);
  scene.write("testcases/p/statement.md", "## Input\n\nSome numbers.\n\n## Output\n\n" + output);
}

Outcome stress_alone(const Scene& scene, const std::string& file, const std::string& source,
                     Words more = {"--runs", "120", "--json"}) {
  scene.write(file, source);
  more.insert(more.begin(), {"stress", file, "-p", "p"});
  return scene.judge(more);
}

Json objection_by(const std::string& check, const Outcome& outcome) {
  CHECK(outcome.exit_code == 1);
  Json example = outcome.json().at("counterexample");
  CHECK(example["check"] == check);
  CHECK(example["expected"].is_null());
  CHECK_THAT(example["message"].get<std::string>(), has(check));
  return example;
}

}  // namespace

TEST_CASE("witness: a test must have the same answer after other tests") {
  const Scene scene;
  add_stated(scene, "t\nt times:\n  n\n  a[n]\n1 <= t, n <= 9\n1 <= a <= 9\n",
             "For each test case, print the number of different values.",
             {{"2\n1\n4\n2\n4 7\n", "Case #1: 1\nCase #2: 2\n"}});
  const auto counting = [](const std::string& reset) {
    return "seen = set()\nfor t in range(int(input())):\n  input()\n  " + reset +
           "\n  seen.update(input().split())\n  print(f'Case #{t + 1}:', len(seen))";
  };
  const Json example = objection_by("tests", stress_alone(scene, "a.py", counting("pass")));
  CHECK(example["values"] == 5);
  CHECK_FALSE(example.contains("suspicion"));

  const Outcome clean = stress_alone(scene, "b.py", counting("seen.clear()"), {"--runs", "30"});
  CHECK(clean.exit_code == 0);
  CHECK_THAT(clean.out, has("answers themselves were not checked") && has("scaffold brute"));
}

TEST_CASE("witness: an output must keep the statement's promises") {
  const Scene scene;
  add_stated(scene, "a b\n0 <= a, b <= 10^9\n", "Print their sum modulo 998244353.",
             {{"1 2\n", "3\n"}, {"5 1\n", "6\n"}});
  const auto printing = [&](const std::string& what) {
    return stress_alone(scene, "a.py", "a, b = map(int, input().split())\nprint(" + what + ")");
  };
  CHECK(objection_by("modulus", printing("a + b"))["output"] == "998244353\n");
  CHECK(objection_by("words", printing("(a + b) % 998244353 if a + b else None"))["input"] ==
        "0 0\n");
  CHECK(objection_by("count", printing("(a + b) % 998244353 if a + b else ''"))["input"] ==
        "0 0\n");
  CHECK(printing("(a + b) % 998244353").exit_code == 0);
  CHECK(printing("a").json()["counterexample"]["case"] == "secret/1");
}

TEST_CASE("witness: a careful twin must print the same") {
  const Scene scene;
  add_stated(scene, "n\n1 <= n <= 10^18\n", "Print half of it, rounded down.", {{"5\n", "2\n"}});
  const auto [file, source] = GENERATE(table<std::string, std::string>({
      {"a.py", "n = int(input())\nprint(int(n / 2))"},
      {"Main.java",
       "public class Main { public static void main(String[] s) {\n"
       "long n = new java.util.Scanner(System.in).nextLong(); n *= 10;\n"
       "System.out.println(n / 20); } }"},
      {"a.c",
       "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { long n; scanf(\"%ld\", &n);\n"
       "volatile long* sum = malloc(4000); if (n < 9) sum[99] = 0;\n"
       "printf(\"%ld\\n\", sum[99] + n / 2); }"},
  }));
  const Json example =
      objection_by("twin", stress_alone(scene, file, source, {"--runs", "400", "--json"}));
  CHECK(example["other_output"] != example["output"]);
  if (file != "a.c") CHECK_THAT(example["message"].get<std::string>(), has("line 2"));
}

TEST_CASE("witness: an order that hardly ever matters is a suspicion, and one that does is none") {
  const Scene scene;
  add_stated(scene, "n\na[n]\n1 <= n <= 20\n1 <= a <= 1000\n", "Print the result.",
             {{"1\n5\n", "5\n"}});
  const auto printing = [&](const std::string& what) {
    return stress_alone(
        scene, "a.py", "n = int(input())\na = list(map(int, input().split()))\nprint(" + what + ")",
        {"--runs", "400", "--json"});
  };
  const Json example = objection_by("changes", printing("sum(a[1:] if n == 7 else a)"));
  CHECK(example["suspicion"] == true);
  CHECK(example["values"] == 8);
  CHECK(example["other_input"] != example["input"]);
  CHECK(printing("sum(x * (i + 1) for i, x in enumerate(a))").exit_code == 0);
}

TEST_CASE("witness: an answer that nearly always grows with a value must not fall") {
  const Scene scene;
  add_stated(scene, "n\n1 <= n <= 200\n", "Print the result.", {{"5\n", "15\n"}});
  const auto printing = [&](const std::string& what) {
    return stress_alone(scene, "a.py", "n = int(input())\nprint(" + what + ")",
                        {"--runs", "600", "--json"});
  };
  const Json example = objection_by("changes", printing("3 * n if n != 100 else 0"));
  CHECK(example["input"] == "99\n");
  CHECK(example["other_input"] == "100\n");
  CHECK(example["suspicion"] == true);
  CHECK(printing("3 * n if n % 2 else n").exit_code == 0);
}

TEST_CASE("witness: a constant that stands for infinity must be large enough") {
  const Scene scene;
  add_stated(scene, "a b\n1 <= a, b <= 10^12\n", "Print the result.", {{"5 3\n", "3\n"}});
  const auto printing = [&](const std::string& what) {
    return stress_alone(scene, "a.py", "a, b = map(int, input().split())\nprint(" + what + ")");
  };
  const Json example = objection_by("twin", printing("min(a, b, 2 * 10**9)"));
  CHECK(example["input"] == "2000000001 2000000001\n");
  CHECK_THAT(example["message"].get<std::string>(), has("line 2"));
  CHECK(printing("min(a, b, 1 << 60)").exit_code == 0);
  CHECK(printing("pow(min(a, b), 1, 10**9 + 7) % 10**8").exit_code == 0);
}

TEST_CASE(
    "witness: an input that confuses the reference is not reported, if the draft may be too wide") {
  const Scene scene;
  scene.add_problem("p", "{}", {{"3\n7 7 2\n", "3\n"}, {"3\n4 1 1\n", "1\n"}});
  scene.write(
      "testcases/p/statement.md",
      "## Input\n\nThe first line contains $n$ ($3 \\le n \\le 9$). The second line contains $n$ "
      "integers "
      "$a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$). It is guaranteed that some number is lonely.\n\n"
      "## Output\n\nPrint the place of the first lonely number.\n");
  const std::string start =
      "input()\na = input().split()\nlonely = [i + 1 for i, x in enumerate(a) if a.count(x) == "
      "1]\n";
  scene.write("brute.py", start + "print(*lonely[:1])");
  const Words flags{"--reference", "brute.py", "--runs", "400", "--json"};
  CHECK(stress_alone(scene, "a.py", start + "print((lonely + [1])[0])", flags).exit_code == 0);
  const Outcome wrong = stress_alone(scene, "a.py", start + "print(([1] + lonely)[-1])", flags);
  CHECK(wrong.json().at("counterexample").at("expected") != "\n");
}

TEST_CASE("witness: the answer of nearly all other programs stands in for a reference") {
  const Scene scene;
  add_stated(scene, "n\n1 <= n <= 9\n", "Print the number.", {{"5\n", "5\n"}});
  for (const std::string name : {"ann", "bo", "cy"})
    scene.write("class/" + name + ".py", "print(input())");
  scene.write("class/di.py", "print(0)");
  const Words flags{"--others", "class", "--runs", "30", "--json"};
  const Json example =
      objection_by("others", stress_alone(scene, "a.py", "print(max(3, int(input())))", flags));
  CHECK(example["other_output"] == "1\n");
  fs::remove(scene / "class/cy.py");
  CHECK_THAT(stress_alone(scene, "a.py", "print(input())", flags).err, has("3 are needed"));
}

}  // namespace judge::testing
