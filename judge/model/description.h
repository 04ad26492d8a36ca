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

enum class DraftUse {
  /// Its inputs may be stored without being read, so guessed ranges are those of the cases.
  Keep,
  /// Its one result is shown to be checked, so guessed ranges are wider. The draft has habits.
  Search,
};

/// Where an input description comes from, and how far it can be trusted.
struct DescriptionSource {
  DescriptionOrigin origin = DescriptionOrigin::Stored;
  std::string text;                  ///< Of a draft.
  std::vector<std::string> guessed;  ///< The values whose bounds come from the cases.
  std::vector<std::string> unread;   ///< The statement's conditions that it does not hold.
  /// Further lines for the draft that all cases meet, perhaps by chance.
  std::vector<std::string> habits;
  std::string larger;  ///< The draft with far larger sizes, where those are guessed.

  bool is_drafted() const { return origin != DescriptionOrigin::Stored; }
};

}  // namespace judge
