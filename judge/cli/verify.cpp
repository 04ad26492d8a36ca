#include "cli/commands.h"

namespace judge {

Command verify_command() { return {.name = "verify"}; }  // PLACEHOLDER

}  // namespace judge
