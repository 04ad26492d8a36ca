#include "base/json_file.h"

#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "testing/catch.h"
#include "testing/folder.h"

namespace judge {
namespace {

using testing::has;

TEST_CASE("broken JSON is refused by file, and line or key") {
  CHECK_THROWS_WITH(parse_json("{\n\"a\": 1,\n}", "p.json"), has("p.json") && has("line 3"));
  CHECK_THROWS_WITH(parse_json(R"({"a": 1, "a": 2})", "p.json"), has("\"a\" appears twice"));
  CHECK_THROWS_WITH(parse_json(std::string(100'000, '['), "p.json"), has("64 levels"));
  CHECK_THROWS_AS(parse_json("1e999", "p.json"), UserError);
  CHECK_NOTHROW(parse_json(R"({"a": {"a": 1}, "b": {"a": 2}})", "p.json"));
}

TEST_CASE("damaged JSON is read or refused, and nothing else") {
  REQUIRE(rc::check([](char byte) {
    std::string text = R"({"a": [1, -2.5e3, null], "b": {"c": "\u00e9"}})";
    text[*rc::gen::inRange<std::size_t>(0, text.size())] = byte;
    try {
      RC_ASSERT(parse_json(text, "p.json").is_object());
    } catch (const UserError& error) {
      RC_ASSERT(std::string(error.what()).starts_with("p.json: "));
    }
  }));
}

TEST_CASE("a JSON file may have a mark and CRLF") {
  const testing::Folder folder;
  CHECK(read_json(folder.write("p.json", "\xEF\xBB\xBF{\r\n\"a\": 1}\r\n")).dump() == R"({"a":1})");
}

TEST_CASE("a JSON object gives typed values, and names a wrong one") {
  const Json json = parse_json(
      R"({"mode": " Lines", "limit": 2, "on": true, "names": ["a"], "inner": {"x": 1}, "no": null})",
      "p.json");
  const JsonObject object(json, "p.json");
  CHECK(object.one_of("mode", {"tokens", "lines"}) == "lines");
  CHECK(object.number("limit") == 2.0);
  CHECK(object.flag("on") == true);
  CHECK(object.texts("names") == std::vector<std::string>{"a"});
  CHECK_FALSE(object.text("no"));
  CHECK_FALSE(object.object("absent"));

  CHECK_THROWS_WITH(object.one_of("mode", {"exact"}), has("must be one of exact"));
  CHECK_THROWS_WITH(object.number("mode"), has("p.json: \"mode\" must be a number"));
  CHECK_THROWS_WITH(object.object("inner")->flag("x"),
                    has("p.json: \"inner\": \"x\" must be true"));
  CHECK_THROWS_WITH(object.object("limit"), has("must be a JSON object"));
  CHECK_THROWS_WITH(object.allow_only({"mode", "limits"}), has("Did you mean \"limits\"?"));
}

TEST_CASE("a format that is not known is refused") {
  const auto check = [](const std::string& text) {
    const Json json = parse_json(text, "p.json");
    JsonObject(json, "p.json").check_format(1);
  };
  CHECK_NOTHROW(check("{}"));
  CHECK_NOTHROW(check(R"({"format": 1})"));
  CHECK_THROWS_WITH(check(R"({"format": 2})"), has("Upgrade"));
  CHECK_THROWS_AS(check(R"({"format": 0})"), UserError);
}

}  // namespace
}  // namespace judge
