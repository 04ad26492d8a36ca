#include <boost/locale/utf.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/json_file.h"
#include "base/lists.h"
#include "base/text.h"
#include "report/json.h"

namespace judge {
namespace {

/// Scripts look files up by these names, so only what JSON cannot hold is escaped.
std::string name_text(std::string_view name) {
  namespace utf = boost::locale::utf;
  for (const char* at = name.begin(); at != name.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, name.end()))) {
      return printable(name);
    }
  }
  return std::string(name);
}

/// To the microsecond, which is all that is measured.
double milliseconds(double value) { return std::round(value * 1000) / 1000; }

void add(Json& object, const char* key, std::optional<double> number) {
  if (number) object[key] = *number;
}

void add(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = printable(text);
}

void add(Json& object, const char* key, const Excerpt& excerpt) {
  if (excerpt.text.empty() && !excerpt.cut) return;
  object[key] = {{"text", printable(excerpt.text)}, {"cut", excerpt.cut}};
  if (excerpt.difference) object[key]["difference"] = *excerpt.difference;
}

Json json_of(const Evidence& evidence) {
  Json object = Json::object();
  add(object, "input", evidence.input);
  add(object, "expected", evidence.expected);
  add(object, "output", evidence.output);
  add(object, "stderr", evidence.errors);
  add(object, "transcript", evidence.transcript);
  return object;
}

Json json_of(const FailedTest& test) {
  Json object{{"number", test.number},
              {"of", test.of},
              {"input", printable(test.input.text)},
              {"passes_alone", test.passes_alone}};
  if (test.input.cut) object["cut"] = true;
  add(object, "message", test.message);
  add(object, "expected", test.expected);
  add(object, "output", test.output);
  return object;
}

/// Writes case after case through one object, since making its keys costs more than writing it.
class CaseWriter {
 public:
  std::string write(const CaseResult& result) {
    const Measurement* measured = result.measured ? &*result.measured : nullptr;
    const bool ran = measured != nullptr;
    const bool killed = ran && measured->signal != 0;
    object_["name"] = name_text(result.name);
    object_["verdict"] = name_of(result.verdict);
    object_["cpu_ms"] = ran ? Json(milliseconds(measured->cpu_ms)) : Json();
    object_["wall_ms"] = ran ? Json(milliseconds(measured->wall_ms)) : Json();
    object_["memory_kib"] = ran ? Json(measured->memory_kib) : Json();
    object_["exit_code"] = ran && !killed ? Json(measured->exit_code) : Json();
    object_["signal"] = killed ? Json(signal_name(measured->signal)) : Json();
    object_["message"] = printable(result.message);
    object_["cached"] = result.cached;
    if (result.diagnosis.empty() && !result.points && !result.multiplier && !result.evidence &&
        !result.undecided) {
      return dump_json(object_);
    }
    Json more = object_;
    add(more, "diagnosis", result.diagnosis);
    add(more, "points", result.points);
    add(more, "multiplier", result.multiplier);
    if (result.undecided) more["undecided"] = true;
    if (result.evidence && result.evidence->test) more["test"] = json_of(*result.evidence->test);
    if (result.evidence) more["evidence"] = json_of(*result.evidence);
    return dump_json(more);
  }

 private:
  Json object_;
};

/// All but the cases.
Json json_of(const SubmissionResult& submission, bool in_shard) {
  Json object{
      {"problem", name_text(submission.problem)},   {"source", name_text(submission.source)},
      {"language", name_text(submission.language)}, {"verdict", name_of(submission.verdict)},
      {"expected", name_of(submission.expected)},   {"ok", submission.ok}};
  add(object, "message", submission.message);
  add(object, "score", submission.score);
  add(object, "max_score", submission.max_score);
  for (const GroupScore& group : submission.groups) {
    Json& entry = object["groups"].emplace_back(Json{{"name", name_text(group.name)},
                                                     {"verdict", name_of(group.verdict)},
                                                     {"score", group.score}});
    add(entry, "max_score", group.max_score);
    if (group.is_unexpected) entry["unexpected"] = true;
  }
  if (!submission.author.empty()) object["author"] = name_text(submission.author);
  add(object, "author_id", submission.author_id);
  add(object, "language_name", submission.language_name);
  add(object, "code", submission.code);
  if (const std::optional<Clue>& clue = submission.clue)
    object["clue"] = {{"failure", parse_own_json(CaseWriter().write(clue->failure))},
                      {"lines", clue->lines}};
  object["limits"] = {{"time_limit", submission.limits.cpu_seconds},
                      {"memory_limit", submission.limits.memory_mib},
                      {"output_limit", submission.limits.output_mib}};
  object["compile"] = {{"cached", submission.compile.cached},
                       {"log", printable(submission.compile.log)},
                       {"seconds", milliseconds(submission.compile.seconds)}};
  if (in_shard) {
    object["index"] = submission.index;
    object["part"] = submission.part;
  }
  return object;
}

Json json_of(const std::vector<Change>& changes) {
  const auto verdict = [](std::optional<Verdict> v) { return v ? Json(name_of(*v)) : Json(); };
  Json list = Json::array();
  for (const Change& change : changes) {
    Json& entry = list.emplace_back(Json{{"problem", name_text(change.problem)},
                                         {"source", name_text(change.source)},
                                         {"before", verdict(change.before)},
                                         {"now", verdict(change.now)},
                                         {"ok", change.ok}});
    if (!change.case_name.empty()) entry["case"] = name_text(change.case_name);
    if (change.now_ms > 0) {
      entry["before_ms"] = milliseconds(change.before_ms);
      entry["now_ms"] = milliseconds(change.now_ms);
    }
  }
  return list;
}

/// All but the submissions.
Json json_of(const Report& report, bool ok, const Changes* changes) {
  Json object{{"format", kReportFormat},
              {"ok", ok},
              {"errors", Json::array()},
              {"warnings", transformed(report.warnings, printable)},
              {"seconds", milliseconds(report.seconds)}};
  for (const ProblemError& error : report.errors) {
    Json& entry = object["errors"].emplace_back(
        Json{{"problem", name_text(error.problem)}, {"message", printable(error.message)}});
    if (!error.source.empty()) entry["source"] = name_text(error.source);
    if (error.is_judge_error) entry["judge_error"] = true;
  }
  for (const Omission& omission : report.omissions) {
    object["omissions"].push_back({{"author", name_text(omission.author)},
                                   {"problem", name_text(omission.problem)},
                                   {"reason", printable(omission.reason)}});
    add(object["omissions"].back(), "author_id", omission.author_id);
  }
  if (!report.gaps.empty()) object["gaps"] = gaps_json(report.gaps);
  add(object, "isolation", report.isolation);
  object["isolation_layers"] = report.isolation_layers;
  if (const auto& shard = report.shard) {
    object["shard"] = {
        {"index", shard->index}, {"count", shard->count}, {"contents", shard->contents}};
  }
  if (changes != nullptr) {
    for (const auto& [kind, members] : changes->by_kind()) {
      object["changes"][replace_all(kind, " ", "_")] = json_of(*members);
    }
  }
  return object;
}

/// Writes `object` with one more key, a list whose items are written one at a time: a large report
/// never exists as a tree.
template <typename Item, typename Write>
void write_with_list(std::string& out, const Json& object, std::string_view key,
                     const std::vector<Item>& items, std::string_view indent, Write write_item) {
  out += dump_json(object);
  out.back() = ',';
  out.append("\"").append(key).append("\":[");
  for (const Item& item : items) {
    out.append(&item == items.data() ? "\n" : ",\n").append(indent);
    write_item(item);
  }
  out += "]}";
}

}  // namespace

Json gaps_json(const std::vector<Gap>& gaps) {
  return transformed(gaps, [](const Gap& gap) {
    return Json{{"problem", name_text(gap.problem)}, {"part", name_of(gap.part)},
                {"subject", name_text(gap.subject)}, {"cause", printable(gap.cause)},
                {"remedy", printable(gap.remedy)},   {"allowed", gap.is_allowed}};
  });
}

std::string to_json(const Report& report, bool ok, const Changes* changes) {
  std::string out;
  CaseWriter cases;
  const auto write_case = [&](const CaseResult& result) { out += cases.write(result); };
  const auto write_submission = [&](const SubmissionResult& submission) {
    write_with_list(out, json_of(submission, report.shard.has_value()), "cases", submission.cases,
                    "    ", write_case);
  };
  write_with_list(out, json_of(report, ok, changes), "submissions", report.submissions, "  ",
                  write_submission);
  out += '\n';
  return out;
}

}  // namespace judge
