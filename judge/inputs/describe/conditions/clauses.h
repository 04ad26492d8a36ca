#pragma once
// Takes a sentence apart by the tables of phrases. This needs no layout.

#include <set>
#include <string>
#include <vector>

#include "inputs/describe/text/statement.h"

namespace judge::describe {

/// One result of a phrase that the sentence has.
struct Clause {
  std::string result;
  std::vector<Formulas> arguments;  ///< Those of each group of the pattern.
  std::vector<std::string> words;   ///< The text of each group.
  /// What it may be said of, likeliest first. Each is a run such as "a, b and c".
  std::vector<Formulas> subjects;
  bool is_hedged = false;        ///< It may hold only in some cases, or be denied.
  bool is_in_comment = false;    ///< It stands in the words that explain a value.
  bool is_about_result = false;  ///< It may be said of the answer, or of a sum.
  /// The noun that it is said of, where that is no name and no word such as "number".
  std::string topic;
  std::string words_before;
};

struct Comparison {
  Formula formula;
  bool is_hedged = false;
  bool is_premise = false;  ///< It follows an "if".
};

struct Parts {
  const Sentence* sentence = nullptr;
  /// Every word of it is a condition: it is among the constraints, or gives a guarantee.
  bool is_strict = false;
  std::vector<Comparison> comparisons;
  std::vector<Clause> clauses;
  /// Quoted text that no phrase took, as a clause whose only argument it is.
  Clause literals;
  /// The first words of the only kinds of line that it speaks of.
  std::vector<std::string> tags;
  std::set<std::string> hints;  ///< The results of the rows of [hints] that it has.
  bool is_over_all_tests = false;
  bool is_about_all_values = false;
  /// What no phrase took may be a condition.
  bool has_unread_words = false;
  /// The same, apart from the words that explain a value.
  bool has_unread_words_before_comment = false;
  /// It only says what something means.
  bool is_explanation = false;
};

/// Of the legend, only guarantees, bounds and the phrases of [legend facts] are taken.
std::vector<Parts> take_apart(const Statement& statement);

}  // namespace judge::describe
