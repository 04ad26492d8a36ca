#pragma once

#include "commands/context.h"

namespace judge {

/// One for each language.
std::vector<Checkup> examine_toolchains(Context& context);

}  // namespace judge
