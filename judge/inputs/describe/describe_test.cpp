#include "inputs/describe/describe.h"

#include <fmt/format.h>

#include <random>

#include "base/error.h"
#include "base/text.h"
#include "inputs/generate/generate.h"
#include "inputs/lookup/condition_table.h"
#include "inputs/validate/validate.h"
#include "testing/catch.h"

namespace judge::describe {
namespace {

using testing::has;
using Texts = std::vector<std::string>;

/// In cases, " / " is a line break.
DescriptionSource draft(const std::string& statement, const Texts& cases,
                        DraftUse use = DraftUse::Keep) {
  std::vector<NamedText> named;
  for (const std::string& text : cases) {
    named.push_back(
        {fmt::format("case {}", named.size() + 1), replace_all(text, " / ", "\n") + "\n"});
  }
  return draft_description({"statement", statement}, named, use);
}

Texts habits_of(const std::string& statement, const Texts& cases) {
  Texts lines;
  for (const DraftCondition& row : draft(statement, cases, DraftUse::Search).conditions) {
    if (row.confidence < Confidence::Likely) lines.push_back(row.line);
  }
  return lines;
}

/// Whether all that `from` generates is valid by `to`.
void check_within(const inputs::Description& from, const inputs::Description& to) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const auto input = inputs::generate(from, seed, static_cast<inputs::Scale>(seed % 4));
    REQUIRE(input);
    INFO(*input);
    const auto violation = inputs::validate(to, *input);
    REQUIRE((violation ? violation->message : "valid") == "valid");
  }
}

/// The draft must mean the same as `expected`, with nothing guessed and nothing left unread.
void check_exact(const std::string& statement, const Texts& cases, const std::string& expected) {
  const DescriptionSource found = draft(statement, cases);
  INFO(statement << "\ngave\n" << found.text);
  CHECK(found.origin == DescriptionOrigin::Statement);
  CHECK(found.guessed.empty());
  CHECK(found.unread.empty());
  const auto ours = inputs::parse_description(found.text, "draft");
  const auto right = inputs::parse_description(replace_all(expected, " / ", "\n"), "expected");
  check_within(ours, right);
  check_within(right, ours);
}

TEST_CASE("guarantees about a whole list are held") {
  const std::string count = "Input\nThe first line contains an integer $n$ ($3 \\le n \\le 20$). ";
  const std::string text = count + "The second line contains a string $s$ of length $n$";
  const std::string points = count +
                             "Each of the next $n$ lines contains two integers $x_i$ and $y_i$ ($0 "
                             "\\le x_i, y_i \\le 999$). ";
  const std::string pairs = "n / n lines: x y / 3 <= n <= 20 / 0 <= x, y <= 999 / ";
  check_exact(text + " of lowercase letters. This string is a palindrome.", {"3 / aba"},
              "n / s / s is a string of \"a-z\" / 3 <= n <= 20 / len(s) = n / s is a palindrome");
  check_exact(text + ". It is a regular bracket sequence.", {"4 / (())"},
              "n / s / s is a string of \"()\" / 3 <= n <= 20 / len(s) = n / s is balanced");
  check_exact(points + "It is guaranteed that the polygon is convex.", {"3 / 0 0 / 0 5 / 5 0"},
              pairs + "(y, x) is a convex polygon");
  check_exact(points + "No three points lie on the same line.", {"3 / 0 0 / 0 5 / 5 0"},
              pairs + "(x, y) are in general position");
  check_exact(count + "It is guaranteed that $n$ is a power of two.", {"8"},
              "n / 3 <= n <= 20 / n is a power of 2");
}

TEST_CASE(
    "the name of a thing that the statement counts is no condition, but another word may be") {
  const std::string ferries =
      "Input\nThe first line contains $n$ and $m$ ($2 \\le n \\le 9$, $1 \\le m \\le 9$), the "
      "number of ports and "
      "the number of ferries. Each of the next $m$ lines contains $u$ and $v$ ($1 \\le u, v \\le "
      "n$). "
      "It is guaranteed that the ports and the ferries form a tree";
  CHECK(draft(ferries + ".", {"3 2 / 1 2 / 2 3"}).unread.empty());
  CHECK(draft(ferries + " of small depth.", {"3 2 / 1 2 / 2 3"}).unread.size() == 1);
}

TEST_CASE("a sentence that is not read stays listed, and the habit that it hints at is demanded") {
  const std::string path =
      "Input\nThe first line contains $t$, the number of test cases. Each test case is a line with "
      "a string $s$ "
      "($1 \\le |s| \\le 9$) of the characters `.` and `@`. ";
  const Texts cases{"3 / .@@ / .. / .@."};
  const auto allows = [&](const std::string& statement, const std::string& input) {
    const inputs::ConditionTable table(draft(statement, cases, DraftUse::Search));
    return !inputs::validate(table.at(Confidence::Likely), input);
  };
  const std::string guarantee = "It is guaranteed that the first cell is empty.";
  CHECK(draft(path + guarantee, cases).unread == Texts{guarantee});
  CHECK(allows(path + guarantee, "1\n.@@@\n"));
  CHECK_FALSE(allows(path + guarantee, "1\n@.\n"));
  CHECK(allows(path + "It is guaranteed that the walk is a happy one.", "1\n@.\n"));
  CHECK(allows(path + "The first cell may be a sorted coin.", "1\n@.\n"));
  // The statement gives no bound for t, so the sample's is the only one that is sure.
  CHECK(draft(path, cases).guessed.empty());
  CHECK_FALSE(allows(path, "4\n.\n.\n.\n.\n"));
}

TEST_CASE("one statement reads the same in every markup and language") {
  const std::string statement = GENERATE(
      as<std::string>{},
      "## Constraints\n\n- $2 \\leq N \\leq 2 \\times 10^5$\n- $1 \\le A_i \\le 10^9$\n"
      "- $A_i \\neq A_j$ if $i \\neq j$.\n\n## Input\n\n> $N$\n>\n> $A_1$ $\\ldots$ $A_N$\n",
      "<html><body><script>x < 3</script><h3>Input</h3><p>The first line has an integer <i>N</i> "
      "(2 &le; <i>N</i> &le; 2&middot;10<sup>5</sup>).</p><p>The second has <i>N</i> distinct "
      "integers "
      "<i>A</i><sub>1</sub>, ..., <i>A</i><sub>N</sub> (1 &le; <i>A</i><sub>i</sub> &le; "
      "10<sup>9</sup>).",
      "\\problemname{List}\n\\section*{Input}\nThe first line has an integer $N$ ($2 \\le N \\le "
      "200\\,000$). % 5\n"
      "The second has $N$ distinct integers $A_1, \\dots, A_N$ ($1 \\le A_i \\le "
      "10^{9}$).\n\\section*{Output}\n",
      "Input\r\nThe first line has an integer N (2≤N≤2⋅105).\r\n\r\nThe second has N integers "
      "A1,A2,…,AN "
      "(1≤Ai≤109). It is guaranteed that all Ai are distinct.\r\n\r\nOutput\r\nAt most 5 lines.",
      "Constraints\n2≤N≤2×10 \n5\n \n1≤A \ni\n\u200b\n ≤10 \n9\n \nA \ni\n\u200b\n  are "
      "distinct.\nInput\n"
      "N\nA \n1\n\u200b\n  … A \nN\n\u200b\n \n",
      "## 制約\n\n- $N$ は $2$ 以上 $2 \\times 10^5$ 以下の整数\n- $1 \\leq A_i \\leq 10^9$\n- "
      "$A_i$ は相異なる\n\n"
      "## 入力\n\n> $N$\n>\n> $A_1$ $\\ldots$ $A_N$\n",
      "입력\n첫째 줄에 수의 개수 N(2 ≤ N ≤ 200,000)이 주어진다. 둘째 줄에 N개의 정수 Ai가 "
      "주어진다. "
      "(1 ≤ Ai ≤ 1,000,000,000) 모든 Ai는 서로 다르다.\n\n출력\n");
  const Texts cases{"3 / 5 1 7", "2 / 40 2"};
  check_exact(statement, cases, "N / A[N] / 2 <= N <= 200000 / 1 <= A <= 10^9 / A is distinct");
  const auto description = inputs::parse_description(draft(statement, cases).text, "draft");
  CHECK_FALSE(inputs::validate(description, "2\n1000000000 1\n"));
  CHECK(inputs::validate(description, "2\n1000000001 1\n"));
}

TEST_CASE("format blocks give graphs, grids, tests and kinds of query") {
  const auto block = [](const std::string& constraints, const std::string& input) {
    return "## Constraints\n\n- " + replace_all(constraints, " / ", "\n- ") + "\n\n## Input\n\n" +
           replace_all(input, " / ", "\n\n");
  };
  check_exact(
      block("$2 \\le N \\le 9$ / $N-1 \\le M \\le \\frac{N(N-1)}{2}$ / $1 \\le u_i < v_i \\le N$ / "
            "The given graph is simple and connected.",
            "$N$ $M$ / $u_1$ $v_1$ / $\\vdots$ / $u_M$ $v_M$"),
      {"3 3 / 1 2 / 2 3 / 1 3"},
      "N M / M lines: u v / 2 <= N <= 9 / N-1 <= M <= N*(N-1)/2 / u < v / "
      "(u, v) is a simple connected graph on 1..N");
  check_exact(block("$2 \\le H, W \\le 9$ / $S_i$ is a string of length $W$ consisting of `.`, `#` "
                    "and `S`. / "
                    "`S` occurs exactly once.",
                    "$H$ $W$ / $S_1$ / $:$ / $S_H$"),
              {"2 3 / S.. / ..."},
              "H W / S[H][W] / 2 <= H, W <= 9 / S is made of \".#S\" / count(S = \"S\") = 1");
  check_exact(
      block("$1 \\le T \\le 9$ / $1 \\le N$ / $S$ is a string of length $N$ consisting of `0` and "
            "`1`. / "
            "The sum of $N$ over all test cases is at most $20$.",
            "$T$ / $case_1$ / $\\vdots$ / $case_T$ / Each case has this format: / $N$ / $S$"),
      {"2 / 3 / 101 / 1 / 1"},
      "T / T times: /   N /   S / 1 <= T <= 9 / 1 <= N <= 20 / S is a string of \"01\" / "
      "len(S) = N / sum(N) <= 20");
  check_exact(block("$1 \\le N, Q \\le 9$ / For type $1$ queries, $1 \\le x \\le 99$. / "
                    "For type $2$ queries, $1 \\le x \\le y \\le N$.",
                    "$N$ $Q$ / $query_1$ / $\\vdots$ / $query_Q$ / Each query is one of these: / "
                    "$1$ $x$ / $2$ $x$ $y$"),
              {"4 2 / 1 3 / 2 1 4"},
              "N Q / Q lines, each one of: /   1 x /   2 l r / 1 <= N, Q <= 9 / 1 <= x <= 99 / 1 "
              "<= l <= r <= N");
  check_exact(block("$1 \\le M, K_i \\le 9$ / $0 \\le B_{i,j}, Z \\le 50$",
                    "$M$ / $K_1$ / $B_{1,1}$ $\\ldots$ $B_{1,K_1}$ / $\\vdots$ / $K_M$ / "
                    "$B_{M,1}$ $\\ldots$ $B_{M,K_M}$ / $Z$"),
              {"2 / 1 / 2 / 1 / 2 / 7"},
              "M / M times: /   K /   B[K] / Z / 1 <= M, K <= 9 / 0 <= B, Z <= 50");
  check_exact(block("$1 \\le P, Q, R \\le 4$ / $0 \\le V_{i,j,k} \\le 50$",
                    "$P$ $Q$ $R$ / $V_{1,1,1}$ $\\ldots$ $V_{1,1,R}$ / $\\vdots$ / "
                    "$V_{P,Q,1}$ $\\ldots$ $V_{P,Q,R}$"),
              {"2 2 2 / 1 2 / 3 4 / 5 6 / 7 8"},
              "P Q R / P times: /   V[Q][R] / 1 <= P, Q, R <= 4 / 0 <= V <= 50");
  check_exact(block("$1 \\le R, C, X, Y \\le 9$ / $G_{ij}$ is `o` or `x`.",
                    "$R$ $C$ / $X$ $Y$ / $G_{11}\\ldots G_{1C}$ / $\\vdots$ / "
                    "$G_{R1}\\ldots G_{RC}$"),
              {"2 2 / 2 2 / ox / xx"},
              "R C / X Y / G[R][C] / 1 <= R, C, X, Y <= 9 / G is made of \"ox\"");
}

TEST_CASE("the statement chooses among layouts that read the cases alike") {
  check_exact(
      "Input\n\nThe first line has two integers k and n (1 <= k, n <= 20). The second line has n "
      "integers a_1, ..., a_n (1 <= a_1 < a_2 < ... < a_n <= 50).",
      {"2 2 / 4 9"}, "k n / a[n] / 1 <= k, n <= 20 / 1 <= a <= 50 / a is strictly increasing");
}

const std::string kTests =
    "Input\n\nThe first line gives the number of test cases $t$ ($1 \\le t \\le 5$).\n\n";

TEST_CASE("the sentences give the layout, where a shorter one would fit the sample") {
  const auto [sentences, sample, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"The first line of each test case holds an integer $n$ ($1 \\le n \\le 9$). The second line "
       "holds $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 99$).",
       "3 / 1 / 70 / 2 / 1 1 / 3 / 10 3 3", "n /   a[n] / 1 <= n <= 9 / 1 <= a <= 99"},
      {"Each test case starts with a line that has two integers $n$ and $m$ ($2 \\le n, m \\le 9$) "
       "— the number of vertices in the tree, and of marks. Then $n - 1$ lines follow. The $i$-th "
       "of them contains two integers $u_i$ and $v_i$ ($1 \\le u_i, v_i \\le n$).",
       "1 / 3 2 / 1 2 / 2 3", "n m /   n-1 lines: u v / 2 <= n, m <= 9 / (u, v) is a tree on 1..n"},
      {"The first line of each test case has two integers $n$ and $m$ ($1 \\le n, m \\le 9$). The "
       "next $n$ lines each contain $m$ numbers ($0 \\le a_{i,j} \\le 7$).",
       "1 / 2 2 / 1 2 / 3 4", "n m /   a[n][m] / 1 <= n, m <= 9 / 0 <= a <= 7"},
      {"The first line of each test case has an integer $n$ ($1 \\le n \\le 9$). The next two "
       "lines "
       "contain strings $a$ and $b$ of length $n$, consisting of the symbols 0 and 1.",
       "1 / 2 / 10 / 11",
       "n /   a /   b / 1 <= n <= 9 / a, b are strings of \"01\" / len(a) = n / len(b) = n"},
      {"The first line of each test case has an integer $x$ ($1 \\le x \\le 3$). The second line "
       "has "
       "$x$ integers $t_1, \\ldots, t_x$ ($6 \\le t_i \\le 9$).",
       "1 / 1 / 7", "x /   b[x] / 1 <= x <= 3 / 6 <= b <= 9"},
      // The sample has no query of the third kind.
      {"The first line of each test case has an integer $q$ ($1 \\le q \\le 9$). Each of the next "
       "$q$ lines has a query:\n\n- \"1 x\" ($1 \\le x \\le 50$): add;\n- \"2 x\" ($1 \\le x \\le "
       "3$): drop;\n- \"3 l r\" ($1 \\le l \\le r \\le 7$): ask.\n\nIt is guaranteed that there is "
       "at least one query of type 2.",
       "1 / 2 / 1 40 / 2 3",
       "q /   q lines, each one of k: /     1 x /     2 y /     3 l r / 1 <= q <= 9 / 1 <= x <= 50 "
       "/ "
       "1 <= y <= 3 / 1 <= l <= r <= 7 / count(k = \"2\") >= 1"},
      {"The first line of each test case has an integer $q$ ($1 \\le q \\le 9$). Each of the next "
       "$q$ lines starts with an integer $k$ ($1 \\le k \\le 2$). If $k = 1$, an integer $x$ ($1 "
       "\\le x \\le 50$) follows. If $k = 2$, two integers $l$ and $r$ ($1 \\le l \\le r \\le 7$) "
       "follow.",
       "1 / 2 / 1 40 / 2 3 4",
       "q /   q lines, each one of: /     1 x /     2 l r / 1 <= q <= 9 / 1 <= x <= 50 / "
       "1 <= l <= r <= 7"},
  }));
  check_exact(kTests + sentences, {sample}, "t / t times: /   " + expected + " / 1 <= t <= 5");
}

TEST_CASE("a sum over the tests is held, however it is worded") {
  const auto [sentence, lines] = GENERATE(table<std::string, std::string>({
      {"The sum of $n$ and the sum of $m$ over all test cases both do not exceed $12$.",
       "sum(n) <= 12 / sum(m) <= 12"},
      {"The sum of $n$ is at most $30$, and the sum of $m$ is at most $12$.",
       "sum(n) <= 30 / sum(m) <= 12"},
      {"It is guaranteed that the sums of $n$ and $m$ do not exceed $12$ and $30$ respectively.",
       "sum(n) <= 12 / sum(m) <= 30"},
      {"Neither the sum of $n$ nor the sum of $m$ exceeds $12$.", "sum(n) <= 12 / sum(m) <= 12"},
      {"The total length of the strings over all tests doesn't exceed $12$.", "sum(len(s)) <= 12"},
  }));
  check_exact(kTests +
                  "Each test case is one line with two integers $n$ and $m$ ($1 \\le n, m \\le 9$) "
                  "and a string $s$ ($1 \\le |s| \\le 9$) of lowercase letters.\n\n" +
                  sentence,
              {"2 / 3 4 ab / 1 2 c"},
              "t / t lines: n m s / 1 <= t <= 5 / 1 <= n, m, len(s) <= 9 / "
              "s is a string of \"a-z\" / " +
                  lines);
}

TEST_CASE("tests go on until a closing line, which none of them may look like") {
  const std::string statement = GENERATE(
      as<std::string>{},
      "Input\n\nThere are several test cases. The first line of each test case has two integers w "
      "and h (0 <= w, h <= 4). Each of the next h lines has an integer x (1 <= x <= 9). The input "
      "ends with a line of two zeros.",
      "입력\n\n입력에는 여러 개의 테스트 케이스가 들어온다. 각 테스트 케이스의 첫 줄에 w와 h가 "
      "주어진다. (0 ≤ w, h ≤ 4) 다음 h개의 줄에 x가 주어진다. (1 ≤ x ≤ 9) 마지막 줄에는 0이 두 개 "
      "있다.",
      "入力\n\n複数のデータセットが与えられる。各データセットの 1 行目に整数 w, h (0 ≤ w, h ≤ 4) "
      "が書かれている。続く h 行に整数 x (1 ≤ x ≤ 9) が書かれている。入力の終わりは 0 0 で示す。");
  check_exact(
      statement, {"1 1 / 5 / 2 2 / 3 / 4 / 0 0"},
      "1..2 times: /   w h /   h lines: x / 0 0 / 0 <= w, h <= 4 / 1 <= x <= 9 / w + h > 0");
}

TEST_CASE("a value without a name gets the bounds that are said of its noun") {
  check_exact(
      "입력\n\n첫째 줄에 상자의 수 N이 주어진다. N은 9 이하의 자연수이다. 둘째 줄부터 N개의 줄에 "
      "상자의 무게와 가격이 주어진다. 가격은 5 이상 2만 이하이다. 무게는 30보다 작은 자연수이다.",
      {"2 / 7 8 / 9 10"}, "N / N lines: a b / 1 <= N <= 9 / 1 <= a < 30 / 5 <= b <= 20000");
}

TEST_CASE("a line whose number follows from a count comes after the counted lines") {
  check_exact(
      "입력\n\n첫째 줄에 M이 주어진다. 둘째 줄부터 M+1번째 줄까지 x가 주어진다. M+2번째 줄에 y가 "
      "주어진다. (1 ≤ M, x, y ≤ 9)",
      {"2 / 7 / 8 / 3"}, "M / M lines: x / y / 1 <= M, x, y <= 9");
}

TEST_CASE("what a browser's copy loses of a formula is restored, or the sentence is listed") {
  const auto copied = [](const std::string& bounds, const std::string& sample) {
    return draft("Input\nThe only line has two integers n and k\n (" + bounds + "\n).\n", {sample});
  };
  CHECK_THAT(copied("1≤n≤105,0≤k≤109", "3 4").text, has("n <= 10^5") && has("k <= 10^9"));
  CHECK_THAT(copied("1≤n≤109,1≤k≤min(n,105)", "5 4").text, has("min(n, 10^5)"));
  CHECK_THAT(copied("1≤n≤100, 0≤k≤n⋅(n−1)2", "4 5").text, has("k <= n*(n - 1)/2"));
  CHECK_THAT(copied("2≤n≤100,1≤k≤n2", "4 15").text, has("k <= n^2"));
  // This may be n/2 or n^2.
  const DescriptionSource doubtful = copied("2≤n≤100,1≤k≤n2", "4 2");
  CHECK_THAT(doubtful.text, has("k <= n/2"));
  CHECK(doubtful.unread.size() == 1);
  check_exact(
      "Input\nThe first line has an integer t (1≤t≤9), the number of tests.\nThe first line of "
      "each "
      "test has an integer n (1≤n≤3).\nThe second line has 2n integers (0≤ai≤5).\nThe sum of n2 "
      "over "
      "all tests does not exceed 20.\n",
      {"1 / 3 / 1 2 3 4 5 0 1 2"},
      "t / t times: /   n /   a[2^n] / 1 <= t <= 9 / 1 <= n <= 3 / 0 <= a <= 5 / sum(n^2) <= 20");
}

TEST_CASE("a sentence on the input is held, explains a value, or is listed") {
  const auto [sentence, is_listed] = GENERATE(table<std::string, bool>({
      {"The $i$-th number is the height of tower $i$.", false},
      {"If $a_i = 1$, the tower is red.", false},
      {"Towers stand in a ring around the lake.", true},
      {"The sum of $n$ over all test cases fits in a byte.", true},
  }));
  const DescriptionSource found =
      draft(kTests +
                "The first line of each test case has an integer $n$ ($1 \\le n \\le 9$) — the "
                "least number of distinct towers. The second line has $n$ integers $a_1, \\ldots, "
                "a_n$ ($1 \\le a_i \\le 9$). " +
                sentence,
            {"1 / 2 / 4 4"});
  CHECK(found.unread == (is_listed ? Texts{replace_all(sentence, "$", "")} : Texts{}));
}

TEST_CASE("a statement that its cases contradict is refused, with the sentence and the line") {
  const std::string statement =
      kTests +
      "The first line of each test case has an integer $n$ ($1 \\le n \\le 9$). Each of the next "
      "$n$ "
      "lines has two integers $x$ and $y$ ($1 \\le x, y \\le 9$). The last line has an integer $z$ "
      "($1 \\le z \\le 9$).";
  CHECK_THROWS_WITH(draft(statement, {"2 / 1 / 1 2 / 5 / 1 / 3 4 5 / 6"}),
                    has("line 6 of case 1") && has("Each of the next n lines"));
  // With no case, its word is taken.
  CHECK_THAT(draft(statement, {}).text, has("t times:\n  n\n  n lines: x y\n  z\n"));
}

TEST_CASE("a statement that is not in UTF-8 says so") {
  const std::string statement = "\xc0\xd4\xb7\xc2\n\nn(1 \xa1\xc2 n \xa1\xc2 9)";
  CHECK_THAT(join(draft(statement, {"3"}).unread, "\n"), has("not in UTF-8"));
  CHECK_THROWS_WITH(draft(statement, {}), has("not in UTF-8"));
}

TEST_CASE("a condition on some item, or on none of several values, is read") {
  const auto [condition, line] = GENERATE(table<std::string, std::string>({
      {"There is an $i$ such that $W_i \\ge 5$.", "count(W >= 5) >= 1"},
      {"There are at least two indices $i$ $(1 \\le i \\le N)$ with $W_i > 0$.",
       "count(W > 0) >= 2"},
      {"There is exactly one $i$ such that $W_i = K$.", "count(W = K) = 1"},
      {"$N$ and $K$ are integers, and none of them is $4$.", "N != 4 / K != 4"},
  }));
  check_exact("## Constraints\n\n- $1 \\le N, K \\le 9$\n- $0 \\le W_i \\le 9$\n- " + condition +
                  "\n\n## Input\n\n$N$ $K$\n\n$W_1$ $\\ldots$ $W_N$\n",
              {"3 7 / 7 0 2"}, "N K / W[N] / 1 <= N, K <= 9 / 0 <= W <= 9 / " + line);
}

TEST_CASE("a word with only a greatest length is not empty") {
  check_exact(
      "Input\n\nThe first line has an integer n (1 <= n <= 9). Each of the next n lines has a "
      "string s of lowercase English letters. The length of s is at most 20.",
      {"2 / ab / c"},
      "n / n lines: s / 1 <= n <= 9 / s is a string of \"a-z\" / 1 <= len(s) <= 20");
}

TEST_CASE("a condition that is not held is listed") {
  const std::string condition =
      GENERATE(as<std::string>{}, "The answer exists.", "If N is odd, then A_i <= 7.",
               "A_i is not a multiple of 4.", "2 <= A_i <= 3");
  const DescriptionSource found =
      draft("Constraints\n\n1 <= N <= 9\n\n" + condition + "\n\nInput\n\nN\nA_1 ... A_N\n",
            {"3 / 5 1 7"});
  CHECK(found.unread == Texts{condition});
  CHECK(found.guessed == Texts{"A"});
  CHECK_THAT(found.text, has("# Not read: " + condition) && has("# Guessed from the cases: A"));
}

TEST_CASE("a bound by a sum over an index is listed, and not taken for the range of the index") {
  const DescriptionSource found = draft(
      "## Constraints\n\n- $2 \\le B, H \\le 9$\n- $1 \\le W \\le \\sum_{i=0}^{H} B^i \\le "
      "999$\n\n## Input\n\n$B$ $H$ $W$\n",
      {"2 3 11"});
  CHECK(found.unread.size() == 1);
}

TEST_CASE("beside an unread condition, letters that never repeat are guessed to be distinct") {
  const DescriptionSource found = draft(
      "Constraints\n\nW is a string of length 7 consisting of digits.\n\nNo digit is used "
      "twice.\n\nInput\n\nW\n",
      {"0213456", "6502319"});
  CHECK_THAT(found.text, has("W is distinct") && has("# Not read: No digit"));
}

TEST_CASE("the cases alone give the layout, and what all of them have") {
  const auto [cases, line] = GENERATE(table<Texts, std::string>({
      {{"3 / 2 3 1", "4 / 4 1 3 2"}, "a is a permutation of 1..n"},
      {{"3 / 1 2 / 2 3", "4 / 2 1 / 1 3 / 4 1"}, "(a, b) is a tree on 1..n"},
      {{"2 3 / .#. / ##.", "3 2 / .. / #. / .#"}, "s[n][x]"},
      {{"2 / 3 / 1 1 8 / 2 / 60 7"}, "t times:\n  n\n  a[n]"},
      {{"4 / add 5 / pop / add 7 / pop"}, "n lines, each one of:\n  \"add\" a\n  \"pop\""},
      {{"3 / 7 / 3 8 / 8 1 9", "2 / 5 / 5 5"}, "for i in 1..n: a[i]"},
      {{"0213456", "6502314"}, "s is distinct"},
      {{"3 / 3 / 010 / 6 / 110110 / 2 / 01"}, "t times:\n"},
      {{"11 12 / 13 40 / 25 21 / 0 0", "17 18 / 0 0"}, "lines: a b\n0 0"},
      {{"3 / 5 9 2 / 1 4 4 / 6 8 7"}, "n lines: a b c\n"},
      {{"3 / 5 9 2 / 1 4 4 / 6 8 7"}, "1 <= n <= 3"},
      {{"5 / 1 1 3 2", "4 / 1 2 3"}, "a <= i"},
      {{"4 / -1 3 3 1", "3 / 2 -1 2"}, "a != 0"},
      {{"09:30", "17:45"}, "s[3] = \":\""},
      {{"3 / 4 2 / 8 1 6 5 / 7 3 2 9 / 5 3 / 1 4 1 5 9 / 2 6 5 3 5 / 3 3 / 8 9 7 / 9 3 2"},
       "t times:\n  n a\n  b[n]\n  c[n]\n"},
      {{"2 / 3 2 / 1 2 / 2 3 / 5 4 / 1 5 / 4 2 / 2 1 / 3 4"}, "t times:\n"},
      {{"KEY-104", "KEY-392"}, "s[1] = \"K\""},
      {{"6 101", "9 998244353"}, "y is prime"},
  }));
  const DescriptionSource found = draft("", cases);
  CHECK(found.origin == DescriptionOrigin::Cases);
  CHECK_THAT(found.text, has(line));
}

TEST_CASE("a guess stays within what the cases show") {
  const DescriptionSource found = draft("", {"3 / 50 20 20", "5 / 90 30 70 30 40"});
  check_within(inputs::parse_description(found.text, "draft"),
               inputs::parse_description("n\na[n]\n3 <= n <= 5\n20 <= a <= 90", "shown"));
}

TEST_CASE("for a search, a guessed range ends at a power of ten, unless it looks like a bound") {
  const Texts cases{"2 / 1 -40 7 / 3 314 7", "3 / 3 -40 99 / 1 0 5 / 3 -40 7"};
  CHECK_THAT(draft("", cases).text, has("-40 <= b <= 314"));
  CHECK_THAT(draft("", cases, DraftUse::Search).text,
             has("a <= 3\n") && has("-100 <= b <= 1000") && has("c <= 99\n"));
}

TEST_CASE("a search allows what the cases lack perhaps by chance, but its habits do not") {
  const auto [cases, usual, unusual] = GENERATE(table<Texts, std::string, std::string>({
      {{"40", "70"}, "55", "7"},
      {{"3", "900000"}, "3", "1"},
      {{"5 -4", "-3 8", "9 2"}, "1 2", "1 0"},
      {{"5 1", "1 8", "8 2"}, "4 2", "2 2"},
      {{"2 / 7 7", "4 / 1 1 5 2", "8 / 9 1 1 1 3 3 2 2"}, "2 / 1 1", "3 / 1 1 1"},
      {{"3 / 1 9 1", "4 / 2 4 2 4"}, "2 / 4 1", "2 / 4 4"},
      {{"3 / 0 9 0", "4 / 0 0 0 4"}, "2 / 0 1", "2 / 0 0"},
      {{"3 / 1 1 2", "5 / 1 2 1 4 4"}, "3 / 1 2 2", "4 / 1 3 3 3"},
      {{"2 3 / ..# / ##.", "3 2 / .# / .. / ##"}, "2 3 / .#. / #..", "2 3 / #.. / .#."},
      {{"5 / add 5 / add 7 / pop / add 5 / pop", "2 / add 6 / pop"},
       "2 / add 5 / pop",
       "3 / add 5 / pop / pop"},
      {{"5 / put 5 / put 9 / get 9 / put 7 / get 5", "3 / put 8 / get 8 / end"},
       "2 / put 7 / get 7",
       "2 / put 7 / get 8"},
      {{"5 / 1 4 / 2 0 / 1 3 / 2 0 / 1 3", "2 / 2 0 / 1 1"}, "2 / 2 0 / 1 1", "2 / 2 1 / 1 1"},
  }));
  const DescriptionSource found = draft("", cases, DraftUse::Search);
  const inputs::ConditionTable habits(found);
  INFO(habits.text_at(Confidence::Habit));
  const auto lines = [](const std::string& text) { return replace_all(text, " / ", "\n") + "\n"; };
  const auto wide = inputs::parse_description(found.text, "draft");
  REQUIRE_FALSE(inputs::validate(wide, lines(unusual)));
  CHECK_FALSE(habits.broken_by(lines(unusual)).empty());
  CHECK(habits.broken_by(lines(usual)).empty());
  check_within(habits.at(Confidence::Habit), wide);
}

TEST_CASE("the larger draft raises the guessed sizes, and nothing else") {
  const auto [cases, raised, kept] = GENERATE(table<Texts, std::string, std::string>({
      {{"3 / 50 1 70", "4 / 9 80 2 2"}, "n <= 200000", "a <= 100\n"},
      {{"2 3 / ..# / ##.", "3 2 / .# / .. / ##"}, "x <= 1000\n", "n <= 1000\n"},
      {{"abca", "cb", "bbbac"}, "len(s) <= 200000", "of \"abc\""},
      {{"1", "3"}, "x <= 200000", "1 <= x"},
  }));
  const inputs::ConditionTable found(draft("", cases, DraftUse::Search));
  CHECK(found.has(Confidence::Usual));
  CHECK_THAT(found.text_at(Confidence::Usual), has(raised) && has(kept));
  CHECK_THAT(draft("", cases).text, !has(raised));
}

TEST_CASE("there is no larger draft when every size is stated, or there is none") {
  const std::string statement = "Input\n\nn\na_1 ... a_n\n\nConstraints\n\n1 <= n <= 9\n";
  const auto has_larger = [](const std::string& text, const Texts& cases) {
    return inputs::ConditionTable(draft(text, cases, DraftUse::Search)).has(Confidence::Usual);
  };
  CHECK_FALSE(has_larger(statement, {"3 / 50 1 70", "4 / 9 80 2 2"}));
  CHECK_FALSE(has_larger("", {"5 70", "80 3"}));
}

TEST_CASE("a habit holds of every case, also of one that is too large to be an example") {
  std::string large = "9000 / 1";
  for (int i = 1; i < 9000; ++i) large += " 1";
  Texts cases{"3 / 1 9 1", "4 / 2 4 2 4"};
  const std::string statement =
      "Input\n\nn\na_1 ... a_n\n\nConstraints\n\n1 <= n <= 9000\n\n1 <= a_i <= 9\n\nThe answer "
      "exists.";
  CHECK(habits_of(statement, cases) == Texts{"a[i] != a[i+1]"});
  cases.push_back(large);
  CHECK(habits_of(statement, cases).empty());
}

TEST_CASE("a statement that is read whole needs no habits") {
  CHECK(
      habits_of("Input\n\nIt has two integers x and y (1 <= x, y <= 9).", {"1 2", "4 3"}).empty());
}

TEST_CASE("a large case that the first draft refuses widens it") {
  std::string large = "9000 / 1000";
  for (int i = 1; i < 9000; ++i) large += " 7";
  CHECK_THAT(draft("", {"2 / 7 7", "3 / 9 7 9", large}).text, has("n <= 9000") && has("<= 1000"));
}

TEST_CASE("what cannot be described is refused with its place") {
  CHECK_THROWS_WITH(draft("", {"1 / a", "1 / \xc3\xa9"}), has("line 2 of case 2"));
  CHECK_THROWS_WITH(draft("Input\n\nIt has a number.", {}), has("Add a sample"));
  CHECK_THROWS_WITH(draft(std::string(70'000, 'a'), {"1"}), has("64 KiB"));
  std::string nested = "<html>";
  for (int i = 0; i < 400; ++i) nested += "<div>";
  CHECK_THROWS_WITH(draft(nested, {"1"}), has("nested"));
}

TEST_CASE("whatever the statement and the cases, a draft takes every case") {
  const Texts words{"$",
                    "N",
                    "A_i",
                    "A_1",
                    "A_N",
                    "...",
                    "<=",
                    "<",
                    "!=",
                    "=",
                    "1",
                    "10^9",
                    "(",
                    ")",
                    ",",
                    "|",
                    "is",
                    "distinct",
                    "of length",
                    "`a`",
                    "\n",
                    "\n\nInput\n\n",
                    "\n\nConstraints\n\n",
                    "sum of",
                    "or",
                    "tree",
                    "\\frac",
                    "{",
                    "}",
                    "_",
                    "-",
                    "S",
                    "i",
                    "The first line",
                    "each of the next",
                    "lines",
                    "of each test case",
                    "the number of tests",
                    "contains two integers",
                    "If N = 1",
                    "\"1 x\"",
                    "The input ends.",
                    "개의 줄에",
                    "주어진다.",
                    "between",
                    "and"};
  const Texts tokens{"0",   "1",   "2", "3", "-4",  "ab",
                     "010", "2.5", "/", "/", "#\"", "99999999999999999999"};
  std::mt19937 random(1);
  const auto text = [&](const Texts& pieces, std::size_t most) {
    Texts chosen(1 + random() % most);
    for (std::string& piece : chosen) piece = pieces[random() % pieces.size()];
    return join(chosen, " ");
  };
  int drafted = 0;
  for (int round = 0; round < 300; ++round) {
    const std::string statement = text(words, 60);
    const Texts cases =
        round % 2 == 0 ? Texts{text(tokens, 8), text(tokens, 8)} : Texts{"2 / 1 2", "3 / 3 1 2"};
    INFO(statement << "\n" << join(cases, "\n"));
    DescriptionSource found;
    try {
      found = draft(statement, cases);
    } catch (const UserError&) {
      continue;
    }
    ++drafted;
    const auto description = inputs::parse_description(found.text, "draft");
    for (const std::string& one : cases)
      REQUIRE_FALSE(inputs::validate(description, replace_all(one, " / ", "\n")));
  }
  CHECK(drafted > 150);
}

}  // namespace
}  // namespace judge::describe
