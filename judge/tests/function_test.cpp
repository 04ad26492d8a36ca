#include <fmt/format.h>

#include "tests/scene.h"

namespace judge::testing {
namespace {

std::string declaring(const std::string& signature, const std::string& input = "") {
  const Json function = {{"signature", signature}, {"input", input}};
  return Json{{"function", function}, {"compare", "lines"}, {"time_limit", 5}}.dump();
}

struct Source {
  std::string name;
  std::string text;
};

void check_verdict(const Scene& scene, const Source& source, const std::string& problem,
                   const std::string& verdict) {
  INFO(source.text);
  CHECK(scene.submit(source.name, source.text, {"-p", problem}).verdict() == verdict);
}

}  // namespace

TEST_CASE("function: school-path takes a function in each language") {
  const Scene scene;
  const std::vector<Source> sources = {{"a.cpp", R"(#include <vector>
using namespace std;
int solution(int m, int n, vector<vector<int>> puddles) {
  vector<vector<int>> ways(m + 1, vector<int>(n + 1));
  for (auto& p : puddles) ways[p[0]][p[1]] = -1;
  ways[0][1] = 1;
  for (int x = 1; x <= m; ++x)
    for (int y = 1; y <= n; ++y)
      ways[x][y] = ways[x][y] < 0 ? 0 : (ways[x - 1][y] + ways[x][y - 1]) % 1000000007;
  return ways[m][n];
})"},
                                       {"42898.java", R"(package school;
public class Solution {
  public int solution(int m, int n, int[][] puddles) {
    int[][] ways = new int[m + 1][n + 1];
    for (int[] p : puddles) ways[p[0]][p[1]] = -1;
    ways[0][1] = 1;
    for (int x = 1; x <= m; ++x)
      for (int y = 1; y <= n; ++y)
        ways[x][y] = ways[x][y] < 0 ? 0 : (ways[x - 1][y] + ways[x][y - 1]) % 1000000007;
    return ways[m][n];
  }
})"},
                                       {"a.py", R"(def solution(m, n, puddles):
    ways = [0, 1] + [0] * n
    for x in range(1, m + 1):
        for y in range(1, n + 1):
            ways[y] = 0 if [x, y] in puddles else ways[y] + ways[y - 1]
    return ways[n] % 1000000007)"},
                                       {"a.js", R"(function solution(m, n, puddles) {
  const ways = Array(n + 1).fill(0).fill(1, 1, 2);
  for (let x = 1; x <= m; ++x)
    for (let y = 1; y <= n; ++y)
      ways[y] = puddles.some((p) => p[0] === x && p[1] === y) ? 0 : (ways[y] + ways[y - 1]) % 1000000007;
  return ways[n];
} // no line end)"}};
  for (const Source& source : sources) check_verdict(scene, source, "school-path", "AC");
  check_verdict(scene, {"b.py", "def solution(m, n, puddles): return 4"}, "school-path", "WA");
}

TEST_CASE("function: every type is read and printed alike in each language") {
  struct Type {
    std::string declared, cpp, java, item, input, printed;
  };
  const Type type = GENERATE(values<Type>({
      {"int[][]", "vector<vector<int>>", "int[][]", "x[][]", "3\n2 -2147483648\n7 0 1 +5",
       "-2147483648 7\n\n5"},
      {"long[]", "vector<long long>", "long[]", "x[2]", "-9007199254740991\n3",
       "-9007199254740991 3"},
      {"double[]", "vector<double>", "double[]", "x[]", "7 5 1e-5 -0.0 0.1 12345678.5 1e21 -2.5E-9",
       "5.0 0.00001 0.0 0.1 12345678.5 1000000000000000000000.0 -0.0000000025"},
      {"bool[][]", "vector<vector<bool>>", "boolean[][]", "n x[n][n]", "2 true 0\r\n1 false",
       "true false\ntrue false"},
      {"string[]", "vector<string>", "String[]", "n x[n-1]:line", "4 \n a  b\n\n한글\n",
       " a  b\n\n한글"},
      {"string", "string", "String", "x", "\n\"é\"", "\"é\""},
  }));
  const Scene scene;
  scene.add_problem("same", declaring(fmt::format("{0} same({0} x)", type.declared), type.item),
                    {{type.input, type.printed}});
  const std::vector<Source> sources = {
      {"a.cpp", fmt::format("#include <string>\n#include <vector>\nusing namespace std;\n"
                            "{0} same({0}& x) {{ return x; }}",
                            type.cpp)},
      {"a.java", fmt::format("class Solution {{ {0} same({0} x) {{ return x; }} }}", type.java)},
      {"a.py", "def same(x): return x"},
      {"a.js", "const same = x => x"}};
  for (const Source& source : sources) check_verdict(scene, source, "same", "AC");
}

TEST_CASE("function: the author's prints, tests and names do not reach the result") {
  const Scene scene;
  // Each function counts its calls, so a test that ran would show in the result.
  scene.add_problem("mix",
                    declaring("long solution(string[][] words, double x, bool twice, int n)",
                              "n twice x words[1][2]"),
                    {{"1000000000 true 2.5 a bcd", "5000000004"}});
  const std::vector<Source> sources = {{"a.cpp", R"(#include <iostream>
#include <vector>
#define int long long
#define first x
using namespace std;
int calls, link[2], read = puts("a global");
int solution(const vector<vector<string>>& words, double x, bool twice, int n) {
  ios::sync_with_stdio(false);
  cout << "debug" << endl;
  return n * x * (twice + 1) + words[0][1].size() + ++calls;
}
signed main() { cout << solution({{"", ""}}, 1, false, 1); })"},
                                       {"a.java", R"(class Math {}
public class Mine {
  static int calls;
  static long solution(String[][] words, double x, boolean twice, int n) throws Exception {
    System.out.println("debug");
    return (long) (n * x * (twice ? 2 : 1)) + words[0][1].length() + ++calls;
  }
  public static void main(String[] a) throws Exception { solution(null, 1, false, 1); }
})"},
                                       {"a.py", R"("""Notes."""
import sys
input = sys.stdin.readline
list = map = calls = 0
print("top" * 9999)
def solution(words, x, twice, n):
    global calls
    calls += 1
    print("debug", flush=True)
    return n * x * (twice + 1) + len(words[0][1]) + calls
result = solution([["", ""]], 1, False, 1)
assert result == 0)"},
                                       {"a.js", R"("use strict"
console.log("top")
let calls = 0, fs
const solution = (words, x, twice, n) => {
  process.stdout.write("debug")
  return BigInt(n * x * (twice + 1) + size(words[0][1]) + ++calls)
}
for (const n of [1, 2])
  console.log(solution([["", ""]], 1, false, n))
function size(word) { return word.length })"}};
  for (const Source& source : sources) check_verdict(scene, source, "mix", "AC");
}

TEST_CASE("function: a program with a helper named solution stays a program") {
  const Scene scene;
  scene.add_problem("sum", declaring("int solution(int a, int b)"), {{"1 2\n", "3\n"}});
  // Called as the function, each helper would be wrong by one.
  const std::vector<Source> sources = {{"a.cpp", R"(#include <cstdio>
int solution(int a, int b) { return a + b - 1; }
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", solution(a, b) + 1); })"},
                                       {"a.java", R"(class Solution {
  static int solution(int a, int b) { return a + b - 1; }
  public static void main(String[] x) {
    var in = new java.util.Scanner(System.in);
    System.out.println(solution(in.nextInt(), in.nextInt()) + 1);
  }
})"},
                                       {"a.py", R"(def solution(a, b): return a + b - 1
print(solution(*map(int, input().split())) + 1))"},
                                       {"a.js", R"(const solution = (a, b) => a + b - 1
console.log(solution(...require("fs").readFileSync(0, "utf8").split(" ").map(Number)) + 1))"}};
  for (const Source& source : sources) check_verdict(scene, source, "sum", "AC");
}

TEST_CASE("function: a result of the wrong type is WA, and a fault has the user's line") {
  const Scene scene;
  scene.add_problem("a", declaring("int[] solution(int a)"), {{"4\n", "4\n"}});
  CHECK(scene.submit("a.py", "def solution(a): return a").message() ==
        "line 1: expected 4, got not-array:4");
  CHECK(scene.submit("a.js", "const solution = (a) => [String(a)]").message() ==
        "line 1: expected 4, got not-int:\"4\"");

  const Outcome crash = scene.submit("a.py", "\ndef solution(a):\n    return [a // 0]\n");
  CHECK(crash.verdict() == "RE");
  CHECK_THAT(crash.result().value("diagnosis", ""), has("a.py:3"));
  const Outcome refused = scene.submit("a.cpp", "\nint solution(int a) {\n  return b;\n}\n");
  CHECK(refused.verdict() == "CE");
  CHECK_THAT(refused.submission()["compile"]["log"], has("a.cpp:3"));
}

TEST_CASE("function: a mistake in the declaration or in an input is named") {
  const Scene scene;
  scene.add_problem("short", declaring("int solution(int[] a)"), {{"3 1 2\n", "3\n"}});
  scene.add_problem("broken", declaring("int solution(int[] a)", "a[n]"), {{"1 1\n", "1\n"}});
  scene.write("a.py", "def solution(a): return sum(a)");
  const Outcome unfit = scene.judge({"submit", "a.py", "-p", "short"});
  CHECK(unfit.exit_code == 1);
  CHECK_THAT(unfit.out, has("The input does not fit"));
  const Outcome broken = scene.judge({"submit", "a.py", "-p", "broken"});
  CHECK(broken.exit_code == 2);
  CHECK_THAT(broken.err, has("problem.json") && has("the length n"));
}

}  // namespace judge::testing
