// Reports that are written and read again: as they are, as a baseline, and as shards.
#include "report/json.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "report/merge.h"
#include "testing/catch.h"
#include "testing/folder.h"
#include "testing/results.h"

namespace judge {
namespace {

using namespace testing;
using enum Verdict;
using nlohmann::json;

/// The example of the public interface, which has none of the optional keys.
constexpr std::string_view kSmallest = R"({
  "format": 1, "ok": false,
  "submissions": [{
    "problem": "downhill", "source": "1520.cpp", "language": "cpp",
    "verdict": "WA", "expected": "AC", "ok": false, "compile": {"cached": true, "log": ""},
    "cases": [{
      "name": "secret/needs-up", "verdict": "WA",
      "cpu_ms": 0.8, "wall_ms": 1.1, "memory_kib": 1712, "exit_code": 0, "signal": null,
      "message": "line 1: expected 3, got 2", "cached": false}]}]})";

Report read_back(std::string_view text) {
  const Folder folder;
  return read_report(folder.write("report.json", text));
}

Report merged(const std::vector<Report>& reports) {
  const Folder folder;
  std::vector<Path> files;
  files.reserve(reports.size());
  for (const Report& report : reports) {
    files.push_back(folder.write(fmt::format("{}.json", files.size()), to_json(report, true)));
  }
  return merge_reports(files);
}

Report shard(int index, int count, std::string contents = "same") {
  return {.shard = Shard{index, count, std::move(contents)}};
}

Report only(const SubmissionResult& submission) { return {.submissions = {submission}}; }

TEST_CASE("every field of the public interface survives reading and writing") {
  const json written = json::parse(to_json(read_back(kSmallest), false)).flatten();
  const json wanted = json::parse(kSmallest).flatten();
  for (const auto& [pointer, value] : wanted.items()) CHECK(written.at(pointer) == value);
}

TEST_CASE("a signal replaces the exit code, and a case that was not run has no measurements") {
  const json cases = json::parse(to_json(report_full_of("x"), false))["submissions"][0]["cases"];
  CHECK(cases[0]["signal"] == "SIGSEGV");
  CHECK(cases[0]["exit_code"].is_null());
  CHECK(cases[1] == json::parse(R"({"name": "not run", "verdict": "SKIP", "cpu_ms": null,
      "wall_ms": null, "memory_kib": null, "exit_code": null, "signal": null, "message": "",
      "cached": false})"));
}

TEST_CASE("any bytes give valid JSON that reads back to the same report") {
  const auto survives = [](const std::string& text) {
    const std::string written = to_json(report_full_of(text), false);
    return json::accept(written) && to_json(read_back(written), false) == written;
  };
  CHECK(survives(kHostile));
  REQUIRE(rc::check(survives));

  const SubmissionResult read = read_back(to_json(report_full_of("a\tb"), false)).submissions.at(0);
  CHECK(read.source == "a\tb");
  CHECK(read.groups.at(0).max_score == 30);
  CHECK(read.cases.at(0).multiplier == 0.25);
  CHECK(read.cases.at(0).evidence->input.cut);
  CHECK(read.cases.at(0).evidence->transcript.text == "a\tb");
}

TEST_CASE("a report is read as people save it, and refused by name when it is wrong") {
  const auto edited = [](std::string_view from, std::string_view to) {
    return read_back(replace_all(kSmallest, from, to));
  };
  CHECK(read_back("\xEF\xBB\xBF" + replace_all(kSmallest, "\n", "\r\n")).submissions.size() == 1);
  CHECK(edited(R"("language")", R"("later": [1], "language")").submissions.size() == 1);
  CHECK_THROWS_WITH(edited(R"("format": 1)", R"("format": 2)"), has("\"format\" 2 is newer"));
  CHECK_THROWS_WITH(edited(R"("WA",)", R"("OK",)"), has("submissions[0]: cases[0]: \"verdict\""));
  CHECK_THROWS_WITH(edited("1712", "1e99"), has("\"memory_kib\" must be a whole number"));
  CHECK_THROWS_WITH(read_back(R"({"title": "A problem"})"), has("report.json: is not a report"));
  CHECK_THROWS_WITH(read_back(kSmallest.substr(0, 90)), has("not valid JSON"));
}

TEST_CASE("a report with any value replaced is read or refused") {
  Report report = report_full_of("x");
  report.shard = {1, 2, "same"};
  const json whole = json::parse(to_json(report, false));
  const json leaves = whole.flatten();
  const json values = json::parse(R"([null, true, -1, 1e300, "", [], [1], {}])");
  REQUIRE(rc::check([&] {
    json::json_pointer place(
        std::next(leaves.begin(), *rc::gen::inRange<int>(0, leaves.size())).key());
    if (*rc::gen::arbitrary<bool>()) place.pop_back();
    json damaged = whole;
    damaged[place] = values[*rc::gen::inRange<std::size_t>(0, values.size())];
    try {
      RC_ASSERT(json::accept(to_json(read_back(damaged.dump()), true)));
    } catch (const UserError& error) {
      RC_ASSERT(contains(error.what(), "report.json"));
    }
  }));
}

TEST_CASE("a baseline sorts submissions by how they changed") {
  const Report before{
      .submissions = {judged("breaks", {ran("1", AC)}), judged("mended", {wrong("1")}),
                      judged("known", {wrong("1")}), judged("gone", {ran("1", AC)}),
                      judged("slows", {ran("1", AC, 100)}), judged("noise", {ran("1", AC, 5)})}};
  const Report now{.submissions = {judged("breaks", {wrong("1")}), judged("mended", {ran("1", AC)}),
                                   judged("./known", {wrong("1")}), judged("new", {ran("1", AC)}),
                                   judged("slows", {ran("1", AC, 300)}),
                                   judged("noise", {ran("1", AC, 30)})}};
  const Changes changes = compare_reports(before, now);
  std::string text;
  for (const auto& [kind, members] : changes.by_kind()) {
    for (const Change& one : *members)
      text += fmt::format("{}: {} {}\n", kind, one.source, describe(one));
  }
  CHECK(text ==
        "newly failing: breaks AC → WA at 1\nnew: new AC\nslower: slows 100 ms → 300 ms at 1\n"
        "newly passing: mended WA → AC\ngone: gone was AC\n");
  CHECK(json::parse(to_json(now, false, &changes))["changes"]["newly_failing"][0]["case"] == "1");
}

TEST_CASE("only a failure that the baseline lacks is new") {
  const Report failing = only(judged("a", {wrong("1"), ran("2", AC)}));
  CHECK_FALSE(compare_reports(failing, failing).has_new_failure());
  CHECK(compare_reports({}, failing).has_new_failure());
  CHECK(compare_reports(failing, only(judged("a", {wrong("1"), wrong("2")}))).has_new_failure());
  CHECK_FALSE(compare_reports(failing, {}).has_new_failure());

  const Report hostile = report_full_of(kHostile);
  CHECK(compare_reports(read_back(to_json(hostile, false)), hostile).empty());
}

TEST_CASE("what a run left out has not changed") {
  Report before{
      .submissions = {judged("a", {ran("1", AC), wrong("2")}), judged("b", {}), judged("c", {})}};
  before.submissions[2].problem = "robot";
  Report now = only(judged("a", {ran("1", AC)}));
  CHECK(compare_reports(before, now, Coverage::Everything).gone.size() == 2);
  CHECK(compare_reports(before, now, Coverage::Problems).gone.size() == 1);
  CHECK(compare_reports(before, now, Coverage::Files).empty());
  now.errors = {{"robot", "broken"}, {"downhill", "no compiler", "b"}};
  CHECK(compare_reports(before, now).gone.empty());
  now.errors.clear();
  now.shard = {1, 2, "same"};
  CHECK(compare_reports(before, now).empty());

  const Folder folder;
  CHECK_THROWS_WITH(read_baseline(folder.write("1.json", to_json(now, true))), has("shard 1/2"));
}

TEST_CASE("however a run is split into shards, they merge into that run") {
  const auto merges_whole = [] {
    const int count = *rc::gen::inRange(1, 5);
    Report whole{.errors = {{"robot", "broken"}}, .warnings = {"everywhere"}};
    std::vector<Report> shards;
    for (int i = count; i >= 1; --i) {
      shards.push_back(whole);
      shards.back().shard = {i, count, "same"};
    }
    for (std::size_t index = 0; index < 4; ++index) {
      std::vector<CaseResult> all;
      const std::size_t parts = *rc::gen::inRange(1, 4);
      for (std::size_t part = 0; part < parts; ++part) {
        all.push_back(ran(std::to_string(part), *rc::gen::element(AC, AC, WA, TLE)));
        SubmissionResult slice = judged(std::to_string(index), {all.back()});
        slice.index = index;
        slice.part = part;
        shards[*rc::gen::inRange(0, count)].submissions.push_back(slice);
      }
      whole.submissions.push_back(judged(std::to_string(index), all));
    }
    RC_ASSERT(to_json(merged(shards), true) == to_json(whole, true));
  };
  REQUIRE(rc::check(merges_whole));
}

TEST_CASE("a slice with no judged case does not decide, and the weakest isolation counts") {
  std::vector<Report> shards{shard(1, 2), shard(2, 2)};
  shards[0].submissions = {{.source = "a", .cases = {ran("1", SKIP)}, .message = "not judged"}};
  shards[1].submissions = {
      {.source = "a", .cases = {ran("2", AC)}, .verdict = AC, .ok = true, .part = 1}};
  shards[0].isolation = "full";
  shards[1].isolation = "off";
  const Report report = merged(shards);
  REQUIRE(report.submissions.size() == 1);
  CHECK(report.submissions[0].ok);
  CHECK(report.submissions[0].message.empty());
  CHECK(report.isolation == "off");
}

TEST_CASE("shards that are not one whole run are refused") {
  CHECK_THROWS_WITH(merged({shard(1, 3), shard(3, 3)}), has("missing: 2/3"));
  CHECK_THROWS_WITH(merged({shard(1, 2), shard(1, 2)}), has("1.json: repeats shard 1/2"));
  CHECK_THROWS_WITH(merged({shard(1, 2), shard(2, 3)}), has("the same N"));
  CHECK_THROWS_WITH(merged({shard(1, 2), shard(2, 2, "edited")}), has("other contents"));
  CHECK_THROWS_WITH(merged({shard(1, 1), {}}), has("not of a shard"));
  CHECK(merged({only(judged("a", {}))}).submissions.size() == 1);
}

}  // namespace
}  // namespace judge
