#pragma once

#include <string>

#include "model/results.h"
#include "report/baseline.h"

namespace judge {

/// One page that needs no other file: for each problem, the matrix of solutions and cases.
/// Its templates are in report/page/.
std::string to_html(const Report& report, const Changes* changes = nullptr);

}  // namespace judge
