#pragma once

#include <string>
#include <vector>

#include "sandbox/request.h"

namespace judge {

enum class IsolationMode { Auto, Full, Off };

/// Whether this machine has something that the judge uses, such as a layer of isolation.
struct Checkup {
  std::string name;
  bool present = false;
  std::string detail;
  std::string remedy;  ///< For when it is missing.
};

std::vector<Checkup> describe(const Layers& layers);
std::vector<std::string> names_in_force(const Layers& layers);
/// "full", "partial" or "off".
std::string level_of(const Layers& layers);
/// One sentence on the missing layers and on what is not enforced without them; empty when full.
std::string shortfall_of(const Layers& layers);

}  // namespace judge
