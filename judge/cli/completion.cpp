#include "cli/commands.h"

namespace judge {

Command completion_command() { return {.name = "completion"}; }  // PLACEHOLDER

}  // namespace judge
