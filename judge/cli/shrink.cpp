#include "cli/commands.h"

namespace judge {

Command shrink_command() { return {.name = "shrink"}; }  // PLACEHOLDER

}  // namespace judge
