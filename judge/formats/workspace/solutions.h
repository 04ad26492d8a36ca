#pragma once
// The folder solutions/NAME/.

#include <string>

#include "model/problem.h"

namespace judge {

/// Holds the checksum of the template that `solution.*` was started from. Until that file is
/// edited it is no solution: it would contradict every answer and fail every regression.
inline constexpr std::string_view kTemplateChecksumFile = ".template";
bool is_unedited_template(const std::string& file);

/// brute.py, brute_force.cpp, naive.cpp.
bool is_named_brute_force(std::string_view file);

/// Adds the programs in `folder` and below it to `problem`, the reference first. Headers, documents
/// and modules that another file imports are left out. Users can add languages, so a file with an
/// unknown extension is kept: the caller drops what no language takes.
void add_solutions(Problem& problem, const std::string& folder);

}  // namespace judge
