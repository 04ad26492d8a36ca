#pragma once
// What the judge asks of judge-describe, and what that replies.

#include "base/codec.h"
#include "model/description.h"
#include "model/output_rules.h"

namespace judge {

struct StatementRequest {
  std::string name;
  std::string statement;
  std::optional<DraftUse> use;  ///< Without one, it asks for the rules of the output.
  std::vector<std::string> case_names;
  std::vector<std::string> case_files;
};

/// The reply. What the statement or the cases do wrong is a UserError.
std::string ask_about(const StatementRequest& request);

void request_fields(auto& io, auto& request) {
  io(request.name, request.statement, request.use, request.case_names, request.case_files);
}

void draft_fields(auto& io, auto& draft) {
  io(draft.origin, draft.text, draft.guessed, draft.unread, draft.layout);
  io.length(draft.conditions);
  for (auto& condition : draft.conditions)
    io(condition.line, condition.confidence, condition.quote);
}

void output_rule_fields(auto& io, auto& rules) {
  io(rules.has_section, rules.ignore_case, rules.tolerance, rules.tolerance_is_absolute,
     rules.several_answers, rules.interactive, rules.has_tests, rules.starts_with_optimum,
     rules.modulus, rules.one_answer, rules.hidden_input, rules.refusals, rules.words,
     rules.sample_inputs);
}

}  // namespace judge
