#pragma once

#include <string>
#include <vector>

#include "sandbox/request.h"

namespace judge {

enum class IsolationMode { Auto, Full, Off };

struct LayerStatus {
  std::string name;
  bool in_force = false;
  std::string purpose;
  std::string remedy;  ///< For when it is missing.
};

std::vector<LayerStatus> describe(const Layers& layers);
std::vector<std::string> names_in_force(const Layers& layers);
/// "full", "partial" or "off".
std::string level_of(const Layers& layers);
/// One sentence on the missing layers and on what is not enforced without them; empty when full.
std::string shortfall_of(const Layers& layers);

}  // namespace judge
