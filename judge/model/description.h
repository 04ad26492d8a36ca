#pragma once

#include <string>
#include <vector>

namespace judge {

enum class DescriptionOrigin {
  Stored,     ///< The problem's input.spec.
  Statement,  ///< Drafted from its statement and cases.
  Cases,      ///< Drafted from its cases alone.
};

inline const char* name_of(DescriptionOrigin origin) {
  return origin == DescriptionOrigin::Stored      ? "stored"
         : origin == DescriptionOrigin::Statement ? "statement"
                                                  : "cases";
}

/// Where a guessed range ends.
enum class GuessedRanges {
  Shown,    ///< At the values in the cases. For inputs that are stored without being read.
  Rounded,  ///< At the next power of ten. For a search, whose one result is shown to be checked.
};

/// Where an input description comes from, and how far it can be trusted.
struct DescriptionSource {
  DescriptionOrigin origin = DescriptionOrigin::Stored;
  std::string text;                  ///< Of a draft.
  std::vector<std::string> guessed;  ///< The values whose bounds come from the cases.
  std::vector<std::string> unread;   ///< The statement's conditions that it does not hold.

  bool is_drafted() const { return origin != DescriptionOrigin::Stored; }
};

}  // namespace judge
