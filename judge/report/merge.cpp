#include "report/merge.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "report/json.h"

namespace judge {
namespace {

constexpr std::size_t kMostMissingNamed = 10;

struct ShardFile {
  std::string name;
  Report report;
};
using Shards = std::map<int, ShardFile>;

void add_shard(Shards& shards, ShardFile file) {
  if (!file.report.shard) {
    throw UserError(
        "{}: is the report of a whole run, not of a shard. Merge only the reports of "
        "`judge regress --shard I/N --json`.",
        file.name);
  }
  const Shard shard = *file.report.shard;
  if (!shards.empty()) {
    const ShardFile& other = shards.begin()->second;
    if (shard.count != other.report.shard->count) {
      throw UserError("{}: is shard {}/{}, but {} is one of {}. Run every shard with the same N.",
                      file.name, shard.index, shard.count, other.name, other.report.shard->count);
    }
    if (shard.contents != other.report.shard->contents) {
      throw UserError(
          "{}: is a shard of other contents than {}. Run every shard on the same "
          "problems and solutions, with the same options.",
          file.name, other.name);
    }
  }
  if (shards.contains(shard.index)) {
    throw UserError("{}: repeats shard {}/{}, which {} holds already. Give each shard once.",
                    file.name, shard.index, shard.count, shards.at(shard.index).name);
  }
  shards.emplace(shard.index, std::move(file));
}

void check_complete(const Shards& shards) {
  const ShardFile& first = shards.begin()->second;
  const int count = first.report.shard->count;
  const std::size_t missing = count - shards.size();
  if (missing == 0) return;
  std::vector<std::string> names;
  for (int index = 1; index <= count && names.size() < kMostMissingNamed; ++index) {
    if (!shards.contains(index)) names.push_back(fmt::format("{}/{}", index, count));
  }
  if (names.size() < missing) names.emplace_back("…");
  throw UserError(
      "{}: its run has {} shards, and {} missing: {}. Run what is missing with "
      "`--shard`, and merge all the reports.",
      first.name, count, missing == 1 ? "one is" : fmt::format("{} are", missing),
      join(names, ", "));
}

/// Adds the next slice of cases. Only a submission that must pass every case is ever sliced.
void append_part(SubmissionResult& whole, SubmissionResult part) {
  if (whole.verdict == Verdict::CE) return;
  if (part.verdict == Verdict::CE) {
    whole = std::move(part);
    return;
  }
  std::ranges::move(part.cases, std::back_inserter(whole.cases));
  whole.compile.cached = whole.compile.cached && part.compile.cached;
  if (is_failure(whole.verdict) || part.verdict == Verdict::SKIP) return;
  whole.verdict = part.verdict;
  whole.ok = part.ok;
  whole.message = std::move(part.message);
}

std::vector<SubmissionResult> join_parts(std::vector<SubmissionResult> parts) {
  std::ranges::sort(parts, {},
                    [](const SubmissionResult& part) { return std::pair(part.index, part.part); });
  const auto identity = [](const SubmissionResult& s) {
    return std::tie(s.index, s.problem, s.source);
  };
  std::vector<SubmissionResult> submissions;
  for (SubmissionResult& part : parts) {
    part.part = 0;
    if (!submissions.empty() && identity(submissions.back()) == identity(part)) {
      append_part(submissions.back(), std::move(part));
    } else {
      submissions.push_back(std::move(part));
    }
  }
  return submissions;
}

/// A run is only as isolated as its least isolated shard.
void weaken_isolation(Report& whole, const Report& shard) {
  if (whole.isolation != shard.isolation && whole.isolation != "off") {
    whole.isolation = shard.isolation == "off" ? "off" : "partial";
  }
  std::erase_if(whole.isolation_layers, [&](const std::string& layer) {
    return std::ranges::find(shard.isolation_layers, layer) == shard.isolation_layers.end();
  });
}

Report join_shards(Shards shards) {
  Report whole;
  std::set<std::string> warnings;
  std::set<std::tuple<std::string, std::string, std::string>> errors;
  for (auto& [index, file] : shards) {
    Report& shard = file.report;
    if (whole.isolation.empty()) {
      whole.isolation = shard.isolation;
      whole.isolation_layers = shard.isolation_layers;
    } else if (!shard.isolation.empty()) {
      weaken_isolation(whole, shard);
    }
    whole.seconds = std::max(whole.seconds, shard.seconds);
    std::ranges::move(shard.submissions, std::back_inserter(whole.submissions));
    for (const std::string& warning : shard.warnings) {
      if (warnings.insert(warning).second) whole.warnings.push_back(warning);
    }
    for (const ProblemError& error : shard.errors) {
      if (errors.emplace(error.problem, error.source, error.message).second) {
        whole.errors.push_back(error);
      }
    }
  }
  whole.submissions = join_parts(std::move(whole.submissions));
  return whole;
}

}  // namespace

Report merge_reports(const std::vector<Path>& files) {
  Shards shards;
  for (const Path& file : files) {
    Report report = read_report(file);
    if (files.size() == 1 && !report.shard) return report;
    add_shard(shards, {file, std::move(report)});
  }
  if (shards.empty()) throw UserError("No report to merge. Name the JSON report of each shard.");
  check_complete(shards);
  return join_shards(std::move(shards));
}

}  // namespace judge
