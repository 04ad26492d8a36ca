#include "inputs/describe/conditions/clauses.h"

#include <algorithm>
#include <map>
#include <optional>

#include "base/text.h"

namespace judge::describe {
namespace {

/// Stands in place of each byte that a phrase took.
constexpr char kTaken = '~';

bool negate(Formula& chain) {
  static const std::map<std::string, std::string> opposites{{"=", "!="}, {"!=", "="}, {"<", ">="},
                                                            {">=", "<"}, {">", "<="}, {"<=", ">"}};
  if (chain.relations.size() != 1 || chain.parts[0].parts.size() + chain.parts[1].parts.size() != 2)
    return false;
  chain.relations[0] = opposites.at(chain.relations[0]);
  return true;
}

class SentenceSplitter {
 public:
  SentenceSplitter(const Sentence& sentence, const Phrasebook& phrases,
                   const std::set<std::string>& things)
      : sentence_(sentence), text_(sentence_.skeleton), phrases_(phrases), things_(things) {
    parts_.sentence = &sentence;
    parts_.is_strict =
        sentence.section == Section::Constraints ||
        phrases.find(sentence.section == Section::Input ? "guarantees" : "legend guarantees",
                     text_) != nullptr;
  }

  Parts split() {
    const bool in_full = parts_.is_strict || sentence_.section == Section::Input;
    if (in_full) {
      for (const Phrase& hint : phrases_["hints"]) {
        if (RE2::PartialMatch(text_, hint.regex())) parts_.hints.insert(hint.result);
      }
      parts_.is_explanation = phrases_.find("asides", text_) != nullptr;
      if (parts_.is_explanation) return std::move(parts_);
      parts_.is_explanation = !parts_.is_strict && phrases_.find("explanations", text_) != nullptr;
      spell_out_equalities();
      take_kinds();
      for (const Phrase& term : phrases_["terms"]) make_terms(term);
    }
    const std::string whole = text_;
    parts_.is_about_all_values = phrases_.find("all values", text_) != nullptr;
    if (!parts_.is_strict) comment_ = phrases_.position("comments", without_brackets(text_));
    for (const Phrase& fact : phrases_[in_full ? "facts" : "legend facts"]) take(fact);
    for (auto& [at, clause] : found_) {
      clause.words_before = whole.substr(0, at);
      clause.is_in_comment = at >= comment_;
      clause.is_about_result = phrases_.find("results", clause.words_before) != nullptr;
      if (clause.subjects.empty()) find_subjects(clause, at);
      clause.is_hedged = in_full && is_hedged(at);
      parts_.clauses.push_back(std::move(clause));
    }
    if (in_full) take_the_rest();
    for (const Slot& slot : in_full ? std::vector<Slot>{} : slots_in(text_)) {
      const Formula& chain = sentence_.formulas[slot.formula];
      if (chain.relations.size() > 1 && !is_hedged(slot.begin))
        parts_.comparisons.push_back({chain});
    }
    return std::move(parts_);
  }

 private:
  Formulas formulas_in(std::string_view text) const { return sentence_.formulas_in(text); }

  /// `c = "x"`, `t = 1, 2` and `t = 0 or 1` list what is allowed, so phrases get their parts.
  void spell_out_equalities() {
    std::vector<Slot> slots = slots_in(text_);
    for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
      const Formula chain = sentence_.formulas[slot->formula];
      if (slot->kind != 'c' ||
          std::ranges::count(chain.relations, "=") != std::ssize(chain.relations))
        continue;
      const Formula& values = chain.parts.back();
      const bool goes_on =
          slot != slots.rbegin() && slot[-1].kind == 'n' &&
          phrases_.find("alternatives", text_.substr(slot->end, slot[-1].begin - slot->end)) !=
              nullptr;
      if (values.has(Formula::Kind::Name) ||
          (!values.has(Formula::Kind::Text) && values.parts.size() == 1 && !goes_on))
        continue;
      std::string parts;
      for (const Formula& list : chain.parts) {
        if (&list == &values) parts += "∈ ";
        for (const Formula& member : list.has_dots() ? Formulas{list} : list.parts)
          parts += sentence_.slot_for(member) + " ";
      }
      text_.replace(slot->begin, slot->end - slot->begin, parts);
    }
  }

  void take_kinds() {
    for (const Phrase& phrase : phrases_["kinds"]) {
      const std::optional<Match> match = next_match(phrase.regex(), text_, 0);
      if (!match) continue;
      const std::string words = text_.substr(match->begin, match->end - match->begin);
      for (const Formula& tag : formulas_in(words)) parts_.tags.push_back(tag.text);
      for (const Phrase& ordinal : phrases_["ordinals"]) {
        if (RE2::PartialMatch(words, ordinal.regex())) parts_.tags.push_back(ordinal.result);
      }
      text_.replace(match->begin, words.size(), words.size(), kTaken);
    }
  }

  /// The result names a function, which is applied to each formula of the match.
  void make_terms(const Phrase& term) {
    for (std::size_t from = 0; const auto match = next_match(term.regex(), text_, from);) {
      Formulas formulas = formulas_in(match->groups[0]);
      std::string slots;
      if (term.result == "implies" || term.result == "if") {
        from = match->end;
        if (term.result == "if") std::ranges::reverse(formulas);
        if (formulas[1].relations.size() > 1 || !negate(formulas[0])) continue;
        slots = sentence_.slot_for(call("or", std::move(formulas)));
      } else if (term.result == "or" || term.result == "-") {
        slots = sentence_.slot_for(call(term.result, std::move(formulas)));
      } else {
        for (Formula formula : formulas) {
          for (const std::string& function : split_words(term.result))
            formula = call(function, {formula});
          slots += sentence_.slot_for(std::move(formula));
        }
      }
      text_.replace(match->begin, match->end - match->begin, slots);
      from = match->begin +
             (term.result == "or" && slots.size() < match->end - match->begin ? 0 : slots.size());
    }
  }

  /// A group named "s" is the subject, and one named "k" is context. Both stay in the sentence.
  void take(const Phrase& fact) {
    const RE2& regex = fact.regex();
    for (std::size_t from = 0; const auto match = next_match(regex, text_, from);) {
      from = match->end;
      Clause clause;
      std::string rest(match->groups[0].size(), kTaken);
      for (int group = 1; group < std::ssize(match->groups); ++group) {
        const re2::StringPiece piece = match->groups[group];
        const auto name = regex.CapturingGroupNames().find(group);
        if (name == regex.CapturingGroupNames().end()) {
          clause.arguments.push_back(formulas_in(piece));
          clause.words.emplace_back(piece);
        } else if (!piece.empty()) {
          if (name->second == "s") clause.subjects = {formulas_in(piece)};
          rest.replace(piece.data() - match->groups[0].data(), piece.size(), piece);
        }
      }
      add_results(fact.result, clause, match->begin);
      text_.replace(match->begin, rest.size(), rest);
    }
  }

  void add_results(std::string_view results, Clause clause, std::size_t at) {
    const std::string lines = replace_all(results, ";", "\n");
    for (const std::string_view result : split_lines(lines)) {
      clause.result = trim(result);
      if (clause.result == "!all tests") {
        parts_.is_over_all_tests = true;
      } else {
        found_.emplace_back(at, clause);
      }
    }
  }

  /// A noun before the place hides the names that stand before that noun.
  void find_subjects(Clause& clause, std::size_t at) const {
    std::size_t start = 0;
    for (const Phrase& row : phrases_["topics"]) {
      for (std::size_t from = 0; const auto match = next_match(row.regex(), text_, from);) {
        from = match->end;
        const std::string noun(match->groups[1]);
        if (match->begin >= at || match->begin < start ||
            phrases_.find("not topics", std::string(match->groups[0])) != nullptr)
          continue;
        start = match->begin;
        clause.topic = phrases_.find("pronouns", noun) == nullptr ? noun : "";
      }
    }
    const std::vector<Slot> slots = slots_in(std::string_view(text_).substr(start, at - start));
    if (std::ranges::count(slots, 'v', &Slot::kind) > 0) clause.topic.clear();
    clause.subjects = subjects_near(
        at, clause.topic.empty() || contains_any(clause.result, {"$l", "!"}) ? 0 : start);
  }

  /// Those before the place, nearest first, and then those after it. A count is no subject.
  std::vector<Formulas> subjects_near(std::size_t at, std::size_t start = 0) const {
    // "The sum of n is at most 9 and the sum of m ..." has two subjects.
    std::string text = text_;
    for (const auto& [place, clause] : found_) {
      if (contains(clause.result, "$m") && text[place] == kTaken) text[place] = '|';
    }
    std::vector<Formulas> runs;
    std::size_t before = 0;
    for (std::size_t from = start;
         const auto run = next_match(phrases_["subjects"][0].regex(), text, from);) {
      from = run->end;
      if (phrases_.find("counted", std::string_view(text_).substr(from)) != nullptr) continue;
      runs.push_back(formulas_in(run->groups[0]));
      before += run->begin < at ? 1 : 0;
    }
    std::reverse(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(before));
    return runs;
  }

  /// In running text, what follows a condition is mostly a comment on it, and a condition in
  /// brackets stands by itself.
  bool is_hedged(std::size_t at) const {
    std::string_view scope = text_;
    if (sentence_.section != Section::Constraints) {
      scope = scope.substr(0, at);
      const std::size_t bracket = scope.find_last_of("()");
      if (bracket != std::string_view::npos && scope[bracket] == '(') scope.remove_prefix(bracket);
    }
    return phrases_.find("hedges", scope) != nullptr;
  }

  void take_the_rest() {
    parts_.literals.arguments.emplace_back();
    std::string rest = text_;
    bool has_lost_term = false;
    for (const Slot& slot : slots_in(text_)) {
      const Formula& formula = sentence_.formulas[slot.formula];
      if (slot.kind == 'c' || slot.kind == 'i')
        parts_.comparisons.push_back(
            {formula, is_hedged(slot.begin),
             phrases_.find("premises", text_.substr(0, slot.begin)) != nullptr ||
                 (formula.relations == std::vector<std::string>{"="} &&
                  phrases_.find("cases", text_) != nullptr)});
      // A sum that nothing is said of has lost its bound.
      has_lost_term |= formula.is_call("sum") && slot.begin < comment_ && !is_subject(formula);
      if (slot.kind == 'q') {
        if (parts_.literals.arguments[0].empty())
          parts_.literals.subjects = subjects_near(slot.begin);
        parts_.literals.arguments[0].push_back(formula);
      }
      if (slot.kind != 'n' && slot.kind != 'r')
        rest.replace(slot.begin, slot.end - slot.begin, slot.end - slot.begin, ' ');
    }
    const auto has_cue = [&](const std::string& section, const std::string& words) {
      return phrases_.find(section, phrases_.rewrite("plain", words)) != nullptr;
    };
    parts_.has_unread_words =
        has_lost_term || (parts_.is_strict ? has_words(rest) : has_cue("cues", rest));
    parts_.has_unread_words_before_comment =
        parts_.has_unread_words &&
        (parts_.is_strict || has_lost_term || has_cue("cues", rest.substr(0, comment_)) ||
         has_cue("strong cues", rest));
  }

  /// Whether it has more than fillers. Beside a condition, the name of a thing is one too.
  bool has_words(std::string rest) const {
    rest = phrases_.rewrite("fillers", std::move(rest));
    RE2::GlobalReplace(&rest, compiled(R"([^\pL@<>=?])"), " ");
    const bool has_condition = !parts_.clauses.empty() || !parts_.comparisons.empty();
    return std::ranges::any_of(split_words(rest), [&](const std::string& word) {
      return !has_condition || !things_.contains(phrases_.rewrite("stems", word));
    });
  }

  bool is_subject(const Formula& term) const {
    return std::ranges::any_of(parts_.clauses, [&](const Clause& clause) {
      return !clause.subjects.empty() && std::ranges::count(clause.subjects[0], term) > 0;
    });
  }

  Sentence sentence_;
  std::string& text_;
  const Phrasebook& phrases_;
  const std::set<std::string>& things_;
  Parts parts_;
  std::size_t comment_ = std::string::npos;  ///< Where the words that explain a value start.
  std::vector<std::pair<std::size_t, Clause>> found_;
};

}  // namespace

std::vector<Parts> take_apart(const Statement& statement) {
  const Phrasebook& phrases = statement.phrases;
  std::set<std::string> things;
  for (const Sentence& sentence : statement.sentences) {
    for (const Phrase& row : phrases["things"]) {
      for (std::size_t from = 0;
           const auto match = next_match(row.regex(), sentence.skeleton, from);) {
        from = match->end;
        things.insert(phrases.rewrite("stems", std::string(match->groups[1])));
      }
    }
  }
  std::vector<Parts> all;
  all.reserve(statement.sentences.size());
  for (const Sentence& sentence : statement.sentences) {
    all.push_back(SentenceSplitter(sentence, phrases, things).split());
  }
  return all;
}

}  // namespace judge::describe
