#pragma once

#include <string>

namespace judge {

/// How the cases of a scored problem add up.
struct ScoreGroup {
  std::string name;
};

}  // namespace judge
