#include "source/language_table.h"

#include <nlohmann/json.hpp>

namespace judge {

const Json& built_in_table() {
  static const Json table = parse_own_json(
#include "languages.json.inc"
  );
  return table;
}

}  // namespace judge
