#pragma once
// Drafts an input description from cases and a statement. docs/describe.md says how.

#include <string>
#include <string_view>
#include <vector>

#include "model/description.h"

namespace judge::describe {

struct NamedText {
  std::string name;  ///< For messages.
  std::string text;
};

/// The statement may be empty. Without cases, the samples in the statement serve. The result takes
/// every case. When no description does, that is a UserError that names a case and a line.
DescriptionSource draft_description(const NamedText& statement, std::vector<NamedText> cases,
                                    DraftUse use = DraftUse::Keep);

}  // namespace judge::describe
