#include "cli/commands.h"

namespace judge {

Command new_command() { return {.name = "new"}; }  // PLACEHOLDER

}  // namespace judge
