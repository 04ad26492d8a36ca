#pragma once
// What a statement says of the output, from the program that reads statements.

#include <string>

#include "model/output_rules.h"

namespace judge {

/// A text that cannot be read gives rules with nothing but a `fault`.
OutputRules output_rules_in(const std::string& statement, const std::string& name);
/// The same for a file; no rules for an empty path.
OutputRules output_rules_of(const std::string& path);

}  // namespace judge
