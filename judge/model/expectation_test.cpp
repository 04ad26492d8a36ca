#include "model/expectation.h"

#include <rapidcheck.h>

#include "testing/catch.h"

namespace judge {

TEST_CASE("a glob covers a path or a folder above it") {
  struct Row {
    const char* glob;
    const char* path;
    bool covers;
  };
  for (const Row& row :
       std::initializer_list<Row>{{"", "secret/1", true},
                                  {"secret", "secret/a/1", true},
                                  {"secret/", "secret/1", true},
                                  {"secret/a", "secret/ab/1", false},
                                  {"secret/*", "secret/a/1", true},
                                  {"*", "secret/a/1", true},
                                  {"*/1", "secret/a/1", false},
                                  {"secret/*-easy", "secret/03-easy", true},
                                  {"secret/*-easy", "secret/03-easy2", false},
                                  {"accepted/{simple,complex}.py", "accepted/complex.py", true},
                                  {"accepted/{simple,complex}.py", "accepted/other.py", false},
                                  {"a/b{,.{c,cpp}}", "a/b.cpp", true},
                                  {"a/b{,.{c,cpp}}", "a/b", true},
                                  {"a/b{,.{c,cpp}}", "a/b.", false},
                                  {"{sample,secret/small}", "secret/small/1", true}}) {
    CAPTURE(row.glob, row.path);
    CHECK(glob_covers(row.glob, row.path) == row.covers);
  }
}

TEST_CASE("braces do not multiply the work of a glob") {
  std::string glob;
  for (int i = 0; i < 100; ++i) glob += "{a,*}";
  CHECK_FALSE(glob_covers(glob + "b", std::string(200, 'a')));
}

TEST_CASE("braces match what one of their alternatives matches") {
  REQUIRE(rc::check([] {
    const auto text = [](const std::string& letters) {
      return *rc::gen::resize(4, rc::gen::container<std::string>(rc::gen::elementOf(letters)));
    };
    const std::string head = "a" + text("ab*/");
    const std::string first = text("ab*/");
    const std::string second = text("ab*/");
    const std::string path = "a" + text("ab/") + "b";
    RC_ASSERT(glob_covers(head + "{" + first + "," + second + "}b", path) ==
              (glob_covers(head + first + "b", path) || glob_covers(head + second + "b", path)));
  }));
}

}  // namespace judge
