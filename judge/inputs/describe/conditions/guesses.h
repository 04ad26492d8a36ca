#pragma once
// Completes a description from the cases. A guess stays close to them: it is better to miss a
// mistake than to report an input that the problem forbids.

#include "inputs/describe/conditions/sheet.h"
#include "model/description.h"

namespace judge::describe {

/// Such values were not meant to start at the least of them.
inline bool spans_powers_of_ten(const Seen& seen) { return seen.most >= 100 * seen.least; }

/// Gives the values of which nothing is stated the properties that they have in all cases. Then
/// closes every open side, by what other facts imply or else by the range that the cases show.
void complete_from_cases(Sheet& sheet, DraftUse use);

}  // namespace judge::describe
