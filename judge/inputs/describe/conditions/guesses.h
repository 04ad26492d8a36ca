#pragma once
// Completes a description from the cases. A guess stays close to them: it is better to miss a
// mistake than to report an input that the problem forbids.

#include "inputs/describe/conditions/sheet.h"
#include "model/description.h"

namespace judge::describe {

/// Gives the values of which nothing is stated the properties that they have in all cases. Then
/// closes every open side, by what other facts imply or else by the range that the cases show.
void complete_from_cases(Sheet& sheet, GuessedRanges ranges);

}  // namespace judge::describe
