#pragma once
// `describe` and `generate`, and the description that other commands make inputs from.

#include "commands/context.h"
#include "inputs/lookup/description_of.h"

namespace judge {

/// The problem's stored description, or else a draft, which is shown in a note.
ProblemDescription description_for(Context& context, const Problem& problem,
                                   DraftUse use = DraftUse::Keep);

struct DescribeArguments {
  std::string statement;
  bool save = false;
  bool force = false;
  bool json = false;
  ProblemFlags problem;
};

struct Described {
  DescriptionSource draft;
  std::string saved_as;
};

Described describe_input(Context& context, const DescribeArguments& arguments);

struct GenerateArguments {
  std::optional<std::int64_t> seed;
  bool max = false;
  std::string group;
  ProblemFlags problem;
};

std::string generate_input(Context& context, const GenerateArguments& arguments);

}  // namespace judge
