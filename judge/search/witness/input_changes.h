#pragma once
// The changes of an input after which the answer may have to stay, or to move only one way.

#include <functional>
#include <string>
#include <vector>

#include "inputs/validate/outline.h"

namespace judge {

struct InputChange {
  enum class Kind {
    Shuffle,  ///< It keeps most answers of many problems in which it does matter.
    Mirror,   ///< It seldom keeps an answer unless it cannot matter.
    Step,     ///< One value or one count moves by one. The answer may follow in one direction.
  };
  Kind kind = Kind::Shuffle;
  std::string text;  ///< Completes "The answer changes when …".
  /// The result need not be valid.
  std::function<void(inputs::Outline&, std::uint64_t seed)> apply;
};

std::vector<InputChange> changes_for(const inputs::Description& description);

}  // namespace judge
