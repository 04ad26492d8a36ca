#include "formats/icpc/package_parts.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace judge {
namespace {

/// The first folder at or below `folder` that `fits`; null when there is none.
const DataFolder* find_folder(const DataFolder& folder, const auto& fits) {
  if (fits(folder)) return &folder;
  for (const DataFolder& below : folder.folders) {
    if (const DataFolder* found = find_folder(below, fits)) return found;
  }
  return nullptr;
}

/// The first value of one of `keys` in the settings at or below `folder`.
const Yaml* find_setting(const DataFolder& folder, std::initializer_list<std::string_view> keys) {
  const auto has_it = [&](const DataFolder& one) { return bool(one.settings.any_of(keys)); };
  const DataFolder* found = find_folder(folder, has_it);
  return found == nullptr ? nullptr : &found->settings.any_of(keys);
}

std::size_t count_cases(const DataFolder& folder) {
  std::size_t count = folder.case_count;
  for (const DataFolder& below : folder.folders) count += count_cases(below);
  return count;
}

void read_grader_flags(const Yaml& flags, ScoreGroup& group) {
  using enum Aggregation;
  const std::map<std::string, Aggregation> aggregations{
      {"sum", Sum}, {"avg", Average}, {"min", Min}, {"max", Max}};
  Grader& grader = *group.grader;
  grader.arguments = flags.words();
  group.aggregation = Sum;
  grader.ignores_sample = false;
  bool always = false;
  bool if_any = false;
  for (const std::string& flag : flags.words()) {
    if (const auto named = aggregations.find(flag); named != aggregations.end()) {
      group.aggregation = named->second;
    } else if (flag == "always_accept" || flag == "worst_error" || flag == "first_error" ||
               flag == "no_errors") {
      always = flag == "always_accept";
    } else if (flag == "accept_if_any_accepted") {
      if_any = true;
    } else if (flag == "ignore_sample") {
      grader.ignores_sample = true;
    } else if (!grader.is_custom) {
      flags.refuse(fmt::format("has \"{}\", which the default grader does not know.", flag));
    }
  }
  using enum Grader::Accepts;
  grader.accepts = always ? Always : if_any ? IfAny : IfAll;
}

void read_range(const Yaml& range, ScoreGroup& group) {
  const std::vector<std::string> ends = range.words();
  const auto is_end = [](const std::string& word) {
    return parse_number(word) || word == "inf" || word == "+inf" || word == "-inf";
  };
  if (ends.size() != 2 || !is_end(ends[0]) || !is_end(ends[1])) {
    range.refuse("must be two numbers, such as 0 100.");
  }
  group.min_score = parse_number(ends[0]);
  group.max_score = parse_number(ends[1]);
}

/// Every folder is a group, and `group` holds what it inherits.
ScoreGroup read_legacy_group(const DataFolder& folder, const Yaml& grading, ScoreGroup group) {
  const Yaml& settings = folder.settings;
  group.name = folder.name;
  group.case_count = folder.case_count;
  if (const Yaml& value = settings["on_reject"]) {
    if (value.text() != "break" && value.text() != "continue") {
      value.refuse("must be break or continue.");
    }
    group.grader->stops_at_rejection = value.text() == "break";
  }
  if (const Yaml& value = settings["grading"]) group.grader->is_custom = value.text() == "custom";
  if (const Yaml& value = settings["grader_flags"]) read_grader_flags(value, group);
  // Old packages have these in problem.yaml, and problemtools lets that win.
  for (const Yaml* place : {&settings, &grading}) {
    if (const Yaml& value = (*place)["accept_score"]) group.case_score = value.number();
    if (const Yaml& value = (*place)["reject_score"]) group.grader->reject_score = value.number();
    if (const Yaml& value = (*place)["range"]) read_range(value, group);
  }
  if (const std::string& rule = grading["on_reject"].text();
      rule == "first_error" || rule == "grade") {
    group.grader->stops_at_rejection = rule == "first_error";
  }

  const ScoreGroup inherited = group;
  for (const DataFolder& below : folder.folders) {
    if (count_cases(below) > 0)
      group.groups.push_back(read_legacy_group(below, grading, inherited));
  }
  return group;
}

/// A setting under its name in 2025-09, or under the one in the draft's `scoring` map.
const Yaml& setting(const DataFolder& folder, std::string_view name,
                    std::initializer_list<std::string_view> draft_names) {
  const Yaml& value = folder.settings[name];
  return value ? value : folder.settings["scoring"].any_of(draft_names);
}

const Yaml& max_score_of(const DataFolder& folder) {
  return setting(folder, "max_score", {"score", "max_score"});
}

std::optional<double> read_max_score(const Yaml& value) {
  if (value.text() == "unbounded") return std::nullopt;
  const auto score = parse_number(value.text());
  if (!score || *score < 0) value.refuse("must be a number of at least 0, or unbounded.");
  return score;
}

Aggregation aggregation_of(const DataFolder& folder) {
  const Yaml& value = setting(folder, "score_aggregation", {"aggregation"});
  if (!value) return folder.name == "secret" ? Aggregation::Sum : Aggregation::AllOrNothing;
  if (value.text() == "sum") return Aggregation::Sum;
  if (value.text() == "min") return Aggregation::Min;
  if (value.text() != "pass-fail") value.refuse("must be pass-fail, sum or min.");
  return Aggregation::AllOrNothing;
}

bool has_test_group_file(const DataFolder& folder) {
  return folder.settings_file.ends_with("/test_group.yaml");
}

/// The rules of the draft and of 2025-09.
class GroupReader {
 public:
  GroupReader(const DataFolder& data, PackageVersion version)
      : data_(data),
        draft_rules_(has_scoring_map_ || (version == PackageVersion::Draft &&
                                          !find_folder(data, has_test_group_file))) {}

  ScoreGroup read() {
    ScoreGroup root;
    for (const DataFolder& folder : data_.folders) {
      if (folder.name == "sample") {
        root.groups.push_back(
            {.name = "sample", .case_count = count_cases(folder), .points = PointsRule::Ignored});
      } else {
        root.groups.push_back(read_group(folder, 100));
        root.max_score = root.groups.back().max_score;
      }
    }
    return root;
  }

 private:
  ScoreGroup read_group(const DataFolder& folder, std::optional<double> default_max) {
    folder.settings["scoring"].allow_only(
        {"score", "max_score", "aggregation", "require-pass", "require_pass"});
    const Yaml& stated_max = max_score_of(folder);
    ScoreGroup group{.name = folder.name,
                     .aggregation = aggregation_of(folder),
                     .max_score = stated_max ? read_max_score(stated_max) : default_max,
                     .case_count = folder.case_count,
                     .prerequisites = prerequisites_of(folder)};
    if (group.aggregation == Aggregation::AllOrNothing && !group.max_score) {
      throw UserError("{}: the pass-fail group {} has no bounded max_score. Give it one.",
                      folder.settings_file.empty() ? "data/" + folder.name : folder.settings_file,
                      folder.name);
    }

    std::vector<const DataFolder*> subgroups;
    for (const DataFolder& below : folder.folders) {
      if (!draft_rules_ && below.settings_file.empty()) {
        group.case_count += count_cases(below);
      } else if (count_cases(below) > 0) {
        subgroups.push_back(&below);
      }
    }
    const std::optional<double> share = share_of(group, subgroups);
    group.case_score = share.value_or(0);
    group.points = points_rule_of(group);
    // 2025-09 infers no maximum, but below a pass-fail group none is needed.
    const bool infers = draft_rules_ || group.aggregation == Aggregation::AllOrNothing;
    for (const DataFolder* below : subgroups) {
      group.groups.push_back(read_group(*below, infers ? share : std::nullopt));
      if (group.max_score && !group.groups.back().max_score) {
        throw UserError("{}: the group is unbounded, but {} is not. Give it a max_score.",
                        below->settings_file, group.name);
      }
    }
    earlier_.insert(group.name);
    return group;
  }

  /// The maximum of each case, and of each subgroup that states none.
  static std::optional<double> share_of(const ScoreGroup& group,
                                        const std::vector<const DataFolder*>& subgroups) {
    if (!group.max_score || group.aggregation != Aggregation::Sum) return group.max_score;
    double left = *group.max_score;
    std::size_t sharers = group.case_count;
    for (const DataFolder* below : subgroups) {
      const Yaml& stated = max_score_of(*below);
      if (!stated) {
        ++sharers;
      } else if (left -= read_max_score(stated).value_or(0); left < -1e-6) {
        stated.refuse(fmt::format("takes the groups past the {} points of {}. Correct one of them.",
                                  *group.max_score, group.name));
      }
    }
    return sharers == 0 ? 0 : left / static_cast<double>(sharers);
  }

  PointsRule points_rule_of(const ScoreGroup& group) const {
    if (group.aggregation == Aggregation::AllOrNothing) return PointsRule::Forbidden;
    if (!group.max_score) return PointsRule::Required;
    // In the days of the `scoring` map, score.txt held what is now the multiplier.
    return has_scoring_map_ ? PointsRule::Share : PointsRule::Bounded;
  }

  std::vector<std::string> prerequisites_of(const DataFolder& folder) const {
    const Yaml& value = setting(folder, "require_pass", {"require-pass", "require_pass"});
    std::vector<std::string> names = value.words();
    for (const std::string& name : names) {
      if (earlier_.contains(name)) continue;
      value.refuse(fmt::format(
          "has \"{}\". It takes sample and earlier groups, by names such as secret/small.", name));
    }
    return names;
  }

  const DataFolder& data_;
  bool has_scoring_map_ = find_setting(data_, {"scoring"}) != nullptr;
  bool draft_rules_;  ///< Every folder is a group, and maximum scores are inferred.
  std::set<std::string> earlier_ = {"sample"};
};

}  // namespace

std::optional<Program> read_package_grader(const DataFolder& data, const Problem& problem) {
  const auto asks = [](const DataFolder& one) {
    return one.settings["grading"].text() == "custom";
  };
  const DataFolder* found = find_folder(data, asks);
  if (found == nullptr) return std::nullopt;
  const Yaml& asking = found->settings["grading"];
  if (!problem.scoring)
    asking.refuse("asks for a custom grader, which needs a problem whose type is scoring.");
  const Path folder = Path(problem.folder) / "graders";
  std::vector<Program> graders;
  for (const FolderEntry& entry : list_package_folder(folder)) {
    if (const auto program = validator_at(folder / entry.name)) graders.push_back(*program);
  }
  if (graders.size() != 1) {
    asking.refuse(fmt::format(
        "asks for a custom grader, but graders/ holds {} in a supported language. Put one there.",
        count_of(graders.size(), "program")));
  }
  return graders[0];
}

ScoreGroup read_package_scoring(const DataFolder& data, PackageVersion version,
                                const Yaml& metadata) {
  const Yaml* legacy = find_setting(
      data, {"grading", "grader_flags", "accept_score", "reject_score", "range", "on_reject"});
  const Yaml* later =
      find_setting(data, {"max_score", "score_aggregation", "require_pass", "scoring"});
  if (legacy != nullptr && later != nullptr) {
    legacy->refuse(fmt::format(
        "belongs to the legacy grader, but the package also uses \"{}\". Keep one way of scoring.",
        later->key()));
  }
  if (later != nullptr || (legacy == nullptr && version != PackageVersion::Legacy)) {
    return GroupReader(data, version).read();
  }

  const Yaml& grading = metadata.any_of({"grading", "scoring"});
  const Yaml& validation = metadata["validation"];
  const bool needs_points = validation.is_map()
                                ? validation["score"] && validation["score"].flag()
                                : std::ranges::count(validation.words(), "score") > 0;
  const Yaml& objective = grading["objective"];
  if (objective && objective.text() != "min" && objective.text() != "max") {
    objective.refuse("must be min or max.");
  }
  return read_legacy_group(data, grading,
                           {.lower_is_better = objective.text() == "min",
                            .case_score = 1,
                            .points = PointsRule::Free,
                            .grader = Grader{.needs_points = needs_points}});
}

}  // namespace judge
