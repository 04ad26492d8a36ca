#include "cli/commands.h"

namespace judge {

Command list_command() { return {.name = "list"}; }  // PLACEHOLDER

}  // namespace judge
