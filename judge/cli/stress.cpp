#include "cli/commands.h"

namespace judge {

Command stress_command() { return {.name = "stress"}; }  // PLACEHOLDER

}  // namespace judge
