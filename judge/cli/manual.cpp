#include "cli/commands.h"

namespace judge {

Command manual_command() { return {.name = "manual"}; }  // PLACEHOLDER

}  // namespace judge
