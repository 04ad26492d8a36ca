#pragma once
// A description while it is being written. It takes a line only when all examples meet it, so it
// never refuses one of them.

#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "inputs/describe/layout/reading.h"
#include "inputs/spec/description.h"

namespace judge::describe {

enum class Side { Lower, Upper };

struct Fact {
  std::string text;   ///< A line of input.spec.
  std::string quote;  ///< The sentence that says so. A guess has none.
};

class Sheet {
 public:
  /// `observed` reads the examples.
  Sheet(Layout observed, std::span<const Example> examples);

  std::span<const Example> examples() const { return examples_; }
  const std::vector<Fact>& facts() const { return facts_; }

  /// Adds the line if the notation takes it and all examples meet it.
  bool add(const std::string& text, const std::string& quote);
  bool guess(const std::string& text, std::initializer_list<FieldId> about);
  void remove(const std::string& text);
  void reverse_facts_from(std::size_t first);
  /// Whether the examples meet the lines so far, with the layout as it is now.
  bool holds() const;
  /// Whether inputs can be made from them.
  bool generates() const;

  /// What bounds are said of: the length of a string, or else the value.
  std::string measure(FieldId id) const;
  /// Whether the lines so far leave that side of the measure open.
  bool lacks(FieldId id, Side side) const;
  /// Until then, the side has a stand-in that is far away.
  void mark_bounded(FieldId id, Side side) { bounded_.emplace(id, side); }
  bool is_mentioned(FieldId id) const;

  void mark_guessed(FieldId id) { guessed_.insert(id); }
  bool is_guessed(FieldId id) const { return guessed_.contains(id); }
  std::vector<std::string> guessed() const;
  void mark_unread(const std::string& quote);
  const std::vector<std::string>& unread() const { return unread_; }

  /// Nothing when the notation refuses the lines.
  std::optional<inputs::Description> parsed() const { return parsed({}); }
  /// The input.spec, with guesses and unread conditions as comments.
  std::string text() const;

  Layout layout;

 private:
  using Sides = std::set<std::pair<FieldId, Side>>;

  std::optional<inputs::Description> parsed(const Sides& without_stand_in) const;
  std::string type_of(const Field& field) const;

  std::span<const Example> examples_;
  std::vector<Fact> facts_;
  Sides bounded_;
  std::set<FieldId> guessed_;
  std::vector<std::string> unread_;
  int tries_ = 0;
};

}  // namespace judge::describe
