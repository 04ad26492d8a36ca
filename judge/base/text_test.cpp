#include "base/text.h"

#include <rapidcheck.h>

#include <algorithm>

#include "base/process.h"
#include "testing/catch.h"

namespace judge {
namespace {

using namespace std::string_literals;
using Words = std::vector<std::string>;

TEST_CASE("text is trimmed, split and joined") {
  CHECK(trim(" \t a b\r\n") == "a b");
  CHECK(lowercase("A-Z É") == "a-z É");
  CHECK(replace_all("aaa", "aa", "a") == "aa");
  CHECK(split_words(" a\tb\n\nc ") == Words{"a", "b", "c"});
  CHECK(split_lines("a\n\nb\n") == std::vector<std::string_view>{"a", "", "b"});
  CHECK(split_lines("").empty());
  CHECK(join(Words{"", "a", "b"}, ",") == ",a,b");
  CHECK(count_of(1, "case") == "1 case");
  CHECK(count_of(0, "case") == "0 cases");
}

TEST_CASE("a number is the whole text, and finite") {
  CHECK(parse_number("-2.5e1") == -25.0);
  for (const char* text : {"", "1 ", "1s", "nan", "inf", "1e999"}) CHECK_FALSE(parse_number(text));
}

TEST_CASE("natural order compares numbers by value") {
  const Words sorted = {"01", "1", "2", "10", "99999999999999999999999", "a", "a2", "a2b", "a10"};
  Words words(sorted.rbegin(), sorted.rend());
  std::ranges::sort(words, natural_less);
  CHECK(words == sorted);
}

TEST_CASE("natural order is total") {
  const auto name =
      rc::gen::resize(6, rc::gen::container<std::string>(rc::gen::elementOf("019-a"s)));
  REQUIRE(rc::check([&] {
    const auto names = *rc::gen::container<Words>(12, name);
    for (const std::string& a : names) {
      for (const std::string& b : names) {
        RC_ASSERT(int(natural_less(a, b)) + int(natural_less(b, a)) + int(a == b) == 1);
        RC_ASSERT(std::ranges::none_of(names, [&](const std::string& c) {
          return natural_less(a, b) && natural_less(b, c) && !natural_less(a, c);
        }));
      }
    }
  }));
}

TEST_CASE("only a near name is suggested") {
  const Words names = {"downhill", "robot", "school-path"};
  CHECK(suggestion("Dowhnill", names) == " Did you mean \"downhill\"?");
  CHECK(suggestion("school", names) == " Did you mean \"school-path\"?");
  CHECK(suggestion("knapsack", names).empty());
}

TEST_CASE("printable text keeps letters, and escapes what a terminal would obey") {
  CHECK(printable("가 é\t\n") == "가 é\t\n");
  CHECK(printable("\x1b[0m\r\0"s) == R"(\x1b[0m\x0d\x00)");
  CHECK(printable("\xC2\x9B \xC0\x80 \xED\xA0\x80 \xEA\xB0") ==
        R"(\xc2\x9b \xc0\x80 \xed\xa0\x80 \xea\xb0)");
  CHECK(printable_line("a\tb\n") == R"(a\tb\n)");
  REQUIRE(rc::check([](const std::string& bytes) {
    const std::string text = printable_line(bytes);
    RC_ASSERT(printable_line(text) == text);
    RC_ASSERT(std::ranges::none_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }));
  }));
}

TEST_CASE("a shell reads a quoted word back unchanged") {
  CHECK(shell_quote("secret/1.in") == "secret/1.in");
  for (const std::string word : {"", "a b", "it's", "$HOME", "*", "~", "\"\\\n", "#", "한 글"}) {
    const std::string script = "printf '[%s]' " + shell_quote(word);
    CHECK(run_process({.command = {"/bin/sh", "-c", script}}).out == "[" + word + "]");
  }
}

}  // namespace
}  // namespace judge
