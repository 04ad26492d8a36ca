#pragma once
// The parts of loading a package: data/ with the settings that its cases inherit, the scoring, and
// submissions/.

#include <string>
#include <vector>

#include "formats/icpc/package_files.h"
#include "formats/icpc/package_yaml.h"
#include "model/problem.h"
#include "model/scoring.h"

namespace judge {

/// data/ or a folder below it.
struct DataFolder {
  std::string name;           ///< "secret/small"; empty for data/.
  std::string settings_file;  ///< Its test_group.yaml or testdata.yaml; empty when it has none.
  Yaml settings;
  std::size_t case_count = 0;  ///< Without those in its subfolders.
  std::vector<DataFolder> folders;
};

/// Fills in the cases and validator tests of a problem whose folder, checker and interactor are
/// set, and returns data/ with sample/ and secret/ below it. `metadata` is problem.yaml.
DataFolder read_package_data(const Yaml& metadata, Problem& problem);

/// The groups of a scoring package. Real packages mix versions, so the keys in use decide between
/// the legacy grader and the later rules, and `version` only when there are none.
ScoreGroup read_package_scoring(const DataFolder& data, PackageVersion version,
                                const Yaml& metadata);

/// The program in graders/, where a group asks for it. The problem's scoring has been read.
std::optional<Program> read_package_grader(const DataFolder& data, const Problem& problem);

/// Fills in the solutions and the reference from submissions/ and its submissions.yaml, and what
/// include/ adds to every submission, for a problem whose cases and scoring are set.
void read_package_submissions(PackageVersion version, const Replacements& constants,
                              Problem& problem);

}  // namespace judge
