#include "inputs/describe/output/output.h"

#include <rapidcheck.h>

#include "testing/catch.h"

namespace judge::describe {
namespace {

OutputRules rules_for(const std::string& output, const std::string& story = "A story.") {
  return read_output_rules(story + "\nInput\nOne integer $n$.\nOutput\n" + output + "\n", "a.md");
}

TEST_CASE("output: letter case") {
  CHECK(rules_for("Print YES or NO. You may write each letter in any case.").ignore_case);
  CHECK(rules_for("Print \"Yes\" or \"No\" (case-insensitive).").ignore_case);
  CHECK(rules_for("YES 또는 NO를 출력한다. 출력은 대소문자를 구분하지 않는다.").ignore_case);
  CHECK_FALSE(rules_for("Print the word in lowercase letters.").ignore_case);
  CHECK_FALSE(rules_for("Print the cost.", "In any case, he goes home.").ignore_case);
}

TEST_CASE("output: a tolerance, however its power was copied") {
  for (const std::string power : {"$10^{-6}$", "10^-6", "10−6", "10<sup>-6</sup>", "1e-6",
                                  "0.000001", "10−610−6", "10\n−6\n"}) {
    CAPTURE(power);
    const OutputRules rules =
        rules_for("Print the area. Its absolute or relative error must be below " + power + ".");
    CHECK(rules.tolerance == 1e-6);
    CHECK_FALSE(rules.tolerance_is_absolute);
    CHECK_FALSE(rules.several_answers);
  }
  CHECK(rules_for("An absolute error of $10^{-4}$ is allowed.").tolerance_is_absolute);
  CHECK(rules_for("넓이를 출력한다. 절대/상대 오차는 10<sup>-9</sup>까지 허용한다.").tolerance ==
        1e-9);
  CHECK(rules_for("面積を出力せよ。誤差が $10^{-5}$ 以下なら正解となる。").tolerance == 1e-5);
  CHECK(rules_for("Print it with at least 7 digits after the point.").tolerance == 1e-7);
  CHECK_FALSE(rules_for("Print it rounded to exactly 2 decimal places.").tolerance);
  CHECK_FALSE(rules_for("Print the smallest absolute difference, modulo $10^9+7$.").tolerance);
}

TEST_CASE("output: several answers") {
  for (const char* output :
       {"Print a path. If there are several paths, print any of them.", "Print any such pair.",
        "Print the indices in any order.", "Print the moves. You don't have to minimize them.",
        "Print an integer $k$ ($0 \\le k \\le 2n$), and then $k$ moves.",
        "순서를 출력한다. 답이 여러 가지라면 아무거나 출력한다.",
        "解を出力せよ。解が複数ある場合、どれを出力してもよい。"}) {
    CAPTURE(output);
    CHECK(rules_for(output).several_answers);
  }
  for (const char* output :
       {"Print a path. If there are several paths, print the lexicographically smallest.",
        "Print the least cost after any number of moves.",
        "For each $i$ ($1 \\le i \\le n$) print the answer.",
        "답이 여러 가지라면 가장 작은 것을 출력한다."}) {
    CAPTURE(output);
    CHECK_FALSE(rules_for(output).several_answers);
  }
  CHECK(rules_for("경로를 출력한다.", "미로 스페셜 저지").several_answers);
  CHECK_FALSE(rules_for("오차는 10^-6까지 허용한다.", "원 스페셜 저지").several_answers);
}

TEST_CASE("output: one value has one answer, whatever the story leaves open") {
  const std::string exists = "Find the least good N. It can be proved that such an N exists.";
  const std::string choice = "If there are several roads, you may choose any of them.";
  CHECK(rules_for("Print a good list.", exists).several_answers);
  CHECK(rules_for("Print one integer, the road.", choice).several_answers);
  CHECK(rules_for("Print one integer — the minimum cost. Then print the roads.", choice)
            .several_answers);
  CHECK_FALSE(
      rules_for("Print the minimum positive integer that is good.", exists).several_answers);
  CHECK_FALSE(rules_for("Print the answer.", exists).several_answers);
  CHECK_FALSE(rules_for("Print one integer — the minimum cost.", choice).several_answers);
  CHECK_FALSE(rules_for("For each query of type 2, print one integer.", choice).several_answers);
}

TEST_CASE("output: a site's menu says nothing of the problem") {
  CHECK(rules_for("경로를 출력한다.", "미로 성공스페셜 저지다국어").several_answers);
  CHECK_FALSE(rules_for("합을 출력한다.\n힌트\n스페셜 저지 제작").several_answers);
  const std::string page =
      "<html><h2>입력</h2><p>정수 N.</p><h2>출력</h2><p>합을 출력한다.</p><h2>힌트</h2>"
      "<div class=\"footer-v3\"><a>스페셜 저지</a></div></html>";
  CHECK_FALSE(read_output_rules(page, "a.html").several_answers);
}

TEST_CASE("output: a modulus is read whole or not at all") {
  for (const std::string written :
       {"1 000 000 007", "1,000,000,007", "1\u2009000\u2009000\u2009007", "1000000,007",
        "1,000000007", "$10^9 + 7$"}) {
    CAPTURE(written);
    CHECK(rules_for("Print it modulo " + written + ".").modulus == 1'000'000'007);
    CHECK(rules_for("답을 " + written + "로 나눈 나머지를 출력한다.").modulus == 1'000'000'007);
  }
  CHECK(rules_for("답을 10,007로 나눈 나머지를 출력한다.").modulus == 10'007);
  CHECK_FALSE(rules_for("Print it modulo 1000000 + 3.").modulus);
  CHECK_FALSE(rules_for("답을 10^6 + 1003으로 나눈 나머지를 출력한다.").modulus);
}

TEST_CASE("output: the words that may be printed") {
  using Words = std::vector<std::string>;
  CHECK(rules_for("Print WIN or \"lose\".").words == Words{"WIN", "lose"});
  CHECK(rules_for("이기면 Win을, 지면 Lose를 출력한다.").words == Words{"Win", "Lose"});
}

TEST_CASE("output: what all right answers share") {
  const OutputRules rules = rules_for(
      "For each test case, print `-1` if no tour exists. Otherwise print one integer $k$ — the "
      "minimum number of stops. Then print the stops. If there are many tours, print any.");
  CHECK(rules.has_tests);
  CHECK(rules.refusals == std::vector<std::string>{"-1"});
  CHECK(rules.starts_with_optimum);
  CHECK_FALSE(rules_for("Print the permutation with the maximum sum.").starts_with_optimum);
  CHECK(rules_for("If it is not a star, print $n-1$ lines.").refusals.empty());
  CHECK(rules_for("Print the count modulo $998\\,244\\,353$.").modulus == 998244353);
  CHECK(rules_for("For each test case, print \"Ann\" or \"Bob\".").words ==
        std::vector<std::string>{"Ann", "Bob"});
}

TEST_CASE("output: the section is found in a copied page") {
  const OutputRules rules = read_output_rules(
      "B. Pairs\ninput\nstandard input\noutput\nstandard output\nPick any order of the cards.\n"
      "Input\nOne integer n.\nOutput\nPrint the best "
      "score.\nExample\nInput\nCopy\n3\nOutput\nCopy\n"
      "4\nNote\nHere we take the cards in any order.\n",
      "a.txt");
  CHECK(rules.has_section);
  CHECK_FALSE(rules.several_answers);
  CHECK(rules.sample_inputs == std::vector<std::string>{"3\n"});
}

TEST_CASE("output: an interactive problem, and its hidden input") {
  const OutputRules rules =
      rules_for("Print `! x`.\n\nHacks\n\nIn the first line, print an integer $x$.",
                "This is an interactive problem.");
  CHECK(rules.interactive);
  CHECK_THAT(rules.hidden_input, testing::has("The first line contains"));
  CHECK_FALSE(rules_for("Print it.", "Ann likes an interactive whiteboard.").interactive);
}

TEST_CASE("output: any text gives rules") {
  CHECK(rc::check([] {
    std::string text;
    for (const char* piece :
         *rc::gen::container<std::vector<const char*>>(rc::gen::element<const char*>(
             "\nOutput\n", "\nInput\n", "\nHacks\n", "print any ", "`", "error 10^-", "modulo ",
             "99999999999", "0", "\xff", "$", ". ", "<p>", "at least "))) {
      text += piece;
    }
    const double tolerance = read_output_rules(text, "a.md").tolerance.value_or(0.5);
    RC_ASSERT(tolerance > 0 && tolerance < 1);
  }));
}

}  // namespace
}  // namespace judge::describe
