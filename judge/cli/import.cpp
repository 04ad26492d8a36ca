#include "cli/commands.h"

namespace judge {

Command import_command() { return {.name = "import"}; }  // PLACEHOLDER

}  // namespace judge
