#include "cli/commands.h"

namespace judge {

Command merge_command() { return {.name = "merge"}; }  // PLACEHOLDER

}  // namespace judge
