#include "cli/commands.h"

namespace judge {

Command add_command() { return {.name = "add"}; }  // PLACEHOLDER

}  // namespace judge
