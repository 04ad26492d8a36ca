#pragma once
// How large a generated input gets.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "inputs/generate/generate.h"
#include "inputs/spec/random.h"
#include "inputs/spec/state.h"

namespace judge::inputs {

/// How many values an input of this scale should have at most.
std::size_t room_at(Scale scale);

/// A value for a count, or for the limit of other values.
std::int64_t pick_size(Random& random, Scale scale, Range range);

/// Whether `id` is a count, or can force one up, as the vertices of a connected graph do.
bool decides_count(const Description& description, Id id);
/// Whether `id` is the number of tests in a file: it counts a block that has counts of its own.
bool counts_tests(const Description& description, Id id);
bool has_tests(const Description& description);
/// The values that follow `id` in its block, and decide a count.
std::vector<Id> later_counts(const Description& description, Id id);

/// About how many values one item of `block` will have, if the sizes that come after
/// Variable::order `order` are as small as they can be.
Wide least_cost(const Description& description, const State& state, Id block, int order);

}  // namespace judge::inputs
