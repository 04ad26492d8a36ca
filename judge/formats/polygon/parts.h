#pragma once
// The parts of loading a Polygon package: its tests with their groups and points, and its
// solutions.

#include <map>
#include <string>
#include <vector>

#include "formats/polygon/descriptor.h"

namespace judge {

/// The names of the cases in each group.
using PolygonGroups = std::map<std::string, std::vector<std::string>>;

/// Fills in the cases and the scoring of a problem whose reference is set. A listed test that is
/// missing and cannot be generated is a UserError.
PolygonGroups read_polygon_tests(const Descriptor& descriptor, Problem& problem);

/// Fills in the package's tests of its own validator and checker.
void read_polygon_self_tests(const Descriptor& descriptor, Problem& problem);

/// Fills in the reference, which is the main solution, and the files built with every solution.
void read_polygon_reference(const Descriptor& descriptor, Problem& problem);

/// Fills in the solutions, with their tags as expectations.
void read_polygon_solutions(const Descriptor& descriptor, const PolygonGroups& groups,
                            Problem& problem);

}  // namespace judge
