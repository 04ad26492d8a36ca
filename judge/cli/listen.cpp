#include "cli/commands.h"

namespace judge {

Command listen_command() { return {.name = "listen"}; }  // PLACEHOLDER

}  // namespace judge
