#pragma once
// The stages that fill a sheet, in their order.

#include <span>

#include "inputs/describe/conditions/clauses.h"
#include "inputs/describe/conditions/sheet.h"
#include "inputs/describe/layout/naming.h"

namespace judge::describe {

/// Settles the type of each field, which the cases alone often leave open: 101 may be a string.
/// Also makes a grid of lines of characters that all have the length of some count.
void settle_types(Sheet& sheet, std::span<const Parts> sentences, const Names& names);

/// Adds what the sentences say, and marks those of which a part may be a condition that is not
/// held.
void add_stated_facts(Sheet& sheet, std::span<const Parts> sentences);
/// Reads "1 <= c <= 9" as an alphabet, where c is text. Returns whether it is such a comparison.
bool read_digit_range(Sheet& sheet, const Formula& chain);
/// Takes the letters, words or numbers that a sentence allows. Returns false when it names some
/// that could not be used.
bool read_symbols(Sheet& sheet, const Parts& parts);
/// A text whose letters in the cases are all named somewhere in the statement has those letters.
void take_named_letters(Sheet& sheet, std::span<const Parts> sentences);

/// Gives the values of which nothing is stated the properties that they have in all cases. Then
/// closes every open side, by what other facts imply or else by the range that the cases show. It
/// is better to miss a mistake than to report an input that the problem forbids.
void complete_from_cases(Sheet& sheet, DraftUse use);
/// Adds the bound that other facts imply, as "n + m <= 100" does for n, if there is one.
bool add_implied_bound(Sheet& sheet, FieldId id, Side side);

/// Adds the candidate conditions of that confidence which all examples meet. Below Usual the sheet
/// must have all its bounds, because a condition is kept only if inputs can still be made.
void add_candidates(Sheet& sheet, Confidence confidence);

}  // namespace judge::describe
