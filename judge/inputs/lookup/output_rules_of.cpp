#include "inputs/lookup/output_rules_of.h"

#include "base/error.h"
#include "base/files.h"
#include "inputs/lookup/description_of.h"
#include "inputs/lookup/protocol.h"

namespace judge {

OutputRules output_rules_in(const std::string& statement, const std::string& name) try {
  OutputRules rules;
  if (statement.empty()) return rules;
  const std::string reply = ask_about({name, statement});
  Decoder decoder{reply};
  output_rule_fields(decoder, rules);
  return rules;
} catch (const std::runtime_error& error) {
  return {.fault = error.what()};
}

OutputRules output_rules_of(const std::string& path) try {
  return output_rules_in(read_statement_text(path), Path(path).filename());
} catch (const UserError& error) {
  return {.fault = error.what()};
}

}  // namespace judge
