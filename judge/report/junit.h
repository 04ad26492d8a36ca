#pragma once

#include <string>

#include "model/results.h"

namespace judge {

/// A test suite for each submission, in which a test fails only when the submission is not as
/// expected. One that must be accepted has a test for each case; any other is a single test.
std::string to_junit(const Report& report);

}  // namespace judge
