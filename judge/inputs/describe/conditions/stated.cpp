#include "inputs/describe/conditions/stages.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

class FactReader {
 public:
  explicit FactReader(Sheet& sheet) : sheet_(sheet), layout_(sheet.layout) {}

  /// Formulas come first: a phrase in running text only gives a bound that no formula gives.
  void read(std::span<const Parts> sentences) {
    std::set<const Parts*> unread;
    for (const Parts& parts : sentences) {
      parts_ = &parts;
      if (!read_symbols(sheet_, parts) && parts.is_strict) unread.insert(&parts);
      if (!is_story() && !read_comparisons()) unread.insert(&parts);
    }
    for (const Parts& parts : sentences) {
      parts_ = &parts;
      note_lists();
      for (const Clause& clause : parts.clauses) {
        const bool is_held =
            clause.result == "!some query"
                ? add_some_query()
                : for_each_kind([&](Translator& translator) { return apply(clause, translator); });
        const bool is_optional = is_story() || (clause.is_in_comment && gives_layout());
        if (!is_held && (!is_optional || (clause.result == "!graph tree" && has_loose_parents())))
          unread.insert(&parts);
      }
      if (is_story()) read_comparisons();
      const bool is_unread = unread.contains(&parts) || !is_accounted_for();
      if (is_unread) sheet_.mark_unread(parts.sentence->quote);
      give_hints(is_unread);
    }
    keep_clear_of_closing_line();
    take_named_letters(sheet_, sentences);
  }

 private:
  bool is_story() const {
    return !parts_->is_strict && parts_->sentence->section == Section::Legend;
  }
  bool gives_layout() const {
    return std::ranges::count(layout_.sentences, parts_->sentence->number) > 0;
  }

  std::vector<FieldId> introduced() const {
    return fields_where(layout_, [&](FieldId id) {
      return layout_.is_stated && layout_.fields[id].sentence == parts_->sentence->number;
    });
  }

  /// A sentence on the input gives a line, gives a condition, or only explains. Any other is
  /// listed.
  bool is_accounted_for() const {
    if (gives_layout()) return !parts_->has_unread_words_before_comment;
    if (parts_->has_unread_words) return false;
    const bool says_something =
        !parts_->clauses.empty() || !parts_->comparisons.empty() ||
        (!parts_->literals.arguments.empty() && !parts_->literals.arguments[0].empty());
    return is_story() || parts_->is_strict || parts_->is_explanation || says_something ||
           !layout_.is_stated;
  }

  /// To the values that the sentence introduces, or else names, or else to those of the latest
  /// line.
  void give_hints(bool is_unread) {
    const std::vector<FieldId> own = introduced();
    std::vector<FieldId> meant = own;
    if (meant.empty()) meant = fields_in(parts_->sentence->formulas, Translator(layout_, parts_));
    std::erase_if(meant, [&](FieldId id) { return layout_.is_count(id); });
    if (meant.empty()) meant = unnamed_subjects(layout_, {}, *parts_, [](FieldId) { return true; });
    for (const std::string& hint : parts_->hints) {
      const bool is_own = hint.starts_with("own ");
      if (!is_own && (!is_unread || parts_->hints.contains("allowed"))) continue;
      for (const FieldId id : is_own ? own : meant) layout_.fields[id].hints.insert(hint);
    }
  }

  /// The story only gives the bounds that are still missing.
  bool read_comparisons() {
    bool is_held = true;
    for (const Comparison& comparison : parts_->comparisons) {
      if (comparison.is_premise && !parts_->is_strict) continue;
      is_held &= for_each_kind([&](Translator& translator) {
        const std::vector<FieldId> ids = fields_in(comparison.formula.parts, translator);
        const bool is_needed =
            !is_story() || std::ranges::any_of(ids, [&](FieldId id) { return is_open(id); });
        return is_needed && compare(comparison, translator);
      });
    }
    return is_held;
  }

  /// A test that starts like the closing line would end the input.
  void keep_clear_of_closing_line() {
    const std::vector<Row>& rows = layout_.rows;
    if (rows.size() < 2 || rows.end()[-2].kind != Row::Kind::Repeat || rows.end()[-2].extent.count)
      return;
    const std::vector<FieldId>& first = rows.end()[-2].body[0].fields;
    const Formulas closing = transformed(
        rows.back().fields, [&](FieldId id) { return Formula{.text = layout_.fields[id].name}; });
    if (first.size() == closing.size() && !first.empty() && !layout_.fields[first[0]].array)
      sheet_.add(form("$1 != $2", {tuple_of(first), {Formula::Kind::Tuple, "", closing}}), "");
  }

  bool add(const Formula& fact) {
    const bool is_trivial =
        fact.relations == std::vector<std::string>{"="} && fact.parts[0] == fact.parts[1];
    return is_trivial || sheet_.add(fact, parts_->sentence->quote);
  }

  bool add(std::string_view line, const std::vector<FieldId>& ids) {
    return add(form(line, transformed(ids, field_formula)));
  }

  /// Returns how many were taken.
  std::size_t add_each(const Formulas& facts) {
    return std::ranges::count_if(facts, [&](const Formula& fact) { return add(fact); });
  }

  /// Where kinds of line have names in common, a sentence is read once for each kind. It must fit
  /// every kind that it names, or else at least one.
  bool for_each_kind(const std::function<bool(Translator&)>& read) {
    std::set<std::string> tags;
    std::set<std::string> shown;  // In the paragraph, by the latest sentence that shows any.
    std::size_t latest = parts_->sentence->paragraph;
    for (const Field& field : layout_.fields) {
      if (field.tag.empty()) continue;
      if (parts_->tags.empty() || std::ranges::count(parts_->tags, field.tag) > 0)
        tags.insert(field.tag);
      if (!layout_.is_stated || field.sentence < latest ||
          field.sentence > parts_->sentence->number)
        continue;
      if (std::exchange(latest, field.sentence) < field.sentence) shown.clear();
      shown.insert(field.tag);
    }
    if (parts_->tags.empty() && !shown.empty()) tags = shown;
    if (tags.empty()) tags.emplace();
    std::size_t fitting = 0;
    for (const std::string& tag : tags) {
      Translator translator(layout_, parts_, tag);
      fitting += read(translator) ? 1 : 0;
    }
    const bool kinds_are_known = parts_->tags.empty() || !tags.contains("");
    return kinds_are_known && (parts_->tags.empty() ? fitting > 0 : fitting == tags.size());
  }

  bool compare(const Comparison& comparison, Translator& translator) {
    if (read_digit_range(sheet_, comparison.formula)) return true;
    const Translation found = translator.comparison(comparison.formula);
    if (found.lines.empty()) return found.is_complete;
    // Bounds on both sides seldom depend on an "if" near them.
    const std::vector<std::string>& relations = comparison.formula.relations;
    if (comparison.is_hedged && (relations.size() < 2 || relations[0] == "=")) return false;
    if (translator.has_lost_sign && std::exchange(translator.lost_sign, "/") == "^" &&
        !parts_->is_over_all_tests) {
      // The narrower reading is safe where the cases allow it, but it may be wrong.
      const Translation halved = translator.comparison(comparison.formula);
      if (halved.whole && add(*halved.whole)) return false;
    }
    if (found.whole && add(*found.whole)) return true;
    return add_each(found.lines) == found.lines.size() && found.is_complete;
  }

  /// Remembers the lists that the latest sentence named, for "they" and "all points".
  void note_lists() {
    std::vector<FieldId> ids = introduced();
    if (ids.empty()) ids = fields_in(parts_->sentence->formulas, Translator(layout_, parts_));
    std::erase_if(ids, [&](FieldId id) { return !is_list(id); });
    if (!ids.empty() && parts_->sentence->section == Section::Input) recent_lists_ = ids;
  }

  /// The block of a file with several tests is no list.
  bool is_list(FieldId id) const {
    const std::vector<const Row*> path = layout_.path_to(id);
    return layout_.fields[id].array ||
           (path.size() > (layout_.has_tests ? 2U : 1U) &&
            (path.end()[-2]->body.size() == 1 || path.end()[-2]->kind == Row::Kind::Choice));
  }

  bool apply(const Clause& clause, Translator& translator) {
    const std::vector<std::string> words = split_words(clause.result);
    if (words.empty() || contains("!string !letters !among !decimals", words[0])) return true;
    if (words[0] == "!no") return add_no_leading_zero();
    if (words[0] == "!graph") return add_graph(clause, words);
    if (clause.is_hedged && parts_->is_strict && !contains(clause.result, "$l"))
      return clause.result.starts_with('?');
    if (words[0] == "!distinct") return add_distinct(clause, words.size() > 1, translator);
    if (words[0] == "!permutation") return add_permutation(clause, translator);
    if (words[0] == "!not") return add_not_both(clause, translator);
    if (words[0] == "!points") return add_about_points(clause.result.substr(words[0].size()));
    if (words[0] == "!same") return add_same_length(clause, translator);
    return fill_in(clause, translator);
  }

  // Lines with placeholders

  bool is_open(FieldId id) const {
    return sheet_.lacks(id, Side::Lower) || sheet_.lacks(id, Side::Upper);
  }

  /// What stands for the subject.
  Formulas subjects(const Clause& clause, Translator& translator, bool only_open) {
    const std::string& line = clause.result;
    const bool of_text = contains(line, "$l") || contains(line, "$w");
    const FieldTest has_type = [&](FieldId id) {
      const Field& field = layout_.fields[id];
      return of_text                ? !field.is_number()
             : contains(line, "$a") ? is_list(id)
                                    : contains(line, "$m") || field.is_number();
    };
    const bool is_lower = line.ends_with("$m") || line.ends_with("$l") || line.ends_with("$s");
    const bool is_upper = line.starts_with("$m <") || line.starts_with("$l <");
    const FieldTest suits = [&](FieldId id) {
      return has_type(id) && (!only_open || (!is_upper && sheet_.lacks(id, Side::Lower)) ||
                              (!is_lower && sheet_.lacks(id, Side::Upper)));
    };
    const bool measures = contains(line, "$m") || contains(line, "$l");
    Formulas terms;
    const Formulas first =
        clause.subjects.empty() ? Formulas{} : Translator::members(clause.subjects[0]);
    for (const Formula& member : first) {
      const bool is_formula =
          member.kind == Formula::Kind::Call ||
          (member.kind == Formula::Kind::Name && !translator.is_general(member));
      if (!is_formula || of_text || contains(line, "$a") || (clause.is_in_comment && only_open))
        continue;
      if (const auto term = translator.term(member)) terms.push_back(*term);
      if (terms.empty()) return {};
    }
    if (!terms.empty()) return terms;

    std::vector<FieldId> ids = named_subjects(clause, translator, suits);
    const bool in_constraints = parts_->sentence->section == Section::Constraints;
    // A name that has its bounds already may be told them again.
    if (ids.empty() && layout_.is_stated && !clause.is_in_comment && !line.starts_with('?') &&
        !clause.subjects.empty() && clause.topic.empty())
      ids = filtered(fields_in(clause.subjects[0], translator), has_type);
    if (ids.empty() && layout_.is_stated && !contains(line, "$a")) {
      if (!clause.is_about_result || of_text)
        ids = unnamed_subjects(layout_, clause, *parts_, has_type);
      if (std::ranges::any_of(ids, suits) || ids.size() > 1 || clause.is_in_comment ||
          line.starts_with('?'))
        std::erase_if(ids, std::not_fn(suits));
    } else if (ids.empty() && (contains(line, "$a") || (only_open && clause.subjects.empty()))) {
      ids = filtered(recent_lists_, suits);
    }
    if (ids.empty() && !layout_.is_stated) {
      ids = fields_where(layout_, [&](FieldId id) {
        const bool speaks_of_all = in_constraints && clause.subjects.empty() &&
                                   !parts_->has_unread_words &&
                                   (layout_.fields[id].is_number() || of_text);
        return suits(id) && (layout_.fields[id].written.empty() || speaks_of_all ||
                             (of_text && (is_open(id) || !measures)));
      });
    }
    return transformed(
        ids, [&](FieldId id) { return measures ? sheet_.measure(id) : field_formula(id); });
  }

  bool fill_in(const Clause& clause, Translator& translator) {
    const bool is_optional = clause.result.starts_with('?');
    Formulas lines{form(clause.result.substr(is_optional ? 1 : 0))};
    // "The sums of n and m do not exceed 10 and 20, respectively."
    if (clause.result == "$m <= $1" && clause.arguments[0].size() > 1) {
      const Formulas terms = subjects(clause, translator, false);
      bool is_held = terms.size() == clause.arguments[0].size();
      for (std::size_t i = 0; is_held && i < terms.size(); ++i)
        is_held = add(form("$1 <= $2", {terms[i], clause.arguments[0][i]}));
      return is_held;
    }
    const auto substitute = [&](const std::string& mark, const Formulas& values) {
      if (!contains(clause.result, mark)) return;
      for (const Formula& line : std::exchange(lines, {})) {
        for (const Formula& value : values) lines.push_back(filled(line, mark, value));
      }
    };
    const bool bounds = contains(clause.result, "$m") || contains(clause.result, "$l");
    const bool only_open = is_optional || (bounds && !parts_->is_strict);
    for (const char* mark : {"$m", "$l", "$w", "$a", "$s"}) {
      if (contains(clause.result, mark)) substitute(mark, subjects(clause, translator, only_open));
    }
    for (std::size_t i = 0; i < clause.arguments.size(); ++i) {
      const std::optional<Formula> all =
          translator.term({Formula::Kind::List, "", clause.arguments[i]});
      substitute("$" + std::to_string(i + 1), all ? all->parts : Formulas{});
    }
    // In running text, the length of an array or a grid is what the layout holds.
    if (lines.empty()) return is_optional || (contains(clause.result, "$l") && !parts_->is_strict);
    const std::size_t added = add_each(lines);
    return is_optional || added == lines.size() ||
           (added > 0 && clause.subjects.empty() && !parts_->is_strict);
  }

  /// "There is at least one query of type 2." Its kind is told by its first word or value.
  bool add_some_query() {
    std::optional<FieldId> kind;
    for_each_row(layout_.rows, [&](const Row& row) {
      if (row.kind == Row::Kind::Choice) kind = row.tag;
      if (row.kind == Row::Kind::Repeat && row.body[0].fields.size() > 1 &&
          (!kind || layout_.fields[*kind].is_value()))
        kind = row.body[0].fields[0];
    });
    return kind && !parts_->tags.empty() &&
           std::ranges::all_of(parts_->tags, [&](const std::string& tag) {
             const Formula value =
                 layout_.fields[*kind].is_number() ? Formula{.text = tag} : literal(tag);
             return add(form("count($1 = $2) >= 1", {field_formula(*kind), value}));
           });
  }

  /// Numbers never have one.
  bool add_no_leading_zero() {
    return std::ranges::all_of(layout_.values(), [&](FieldId id) {
      const Field& field = layout_.fields[id];
      return field.type != Field::Type::String || field.seen.digit_strings < field.seen.count ||
             add(form("$1[1] != $2", {field_formula(id), literal("0")}));
    });
  }

  /// "They" are the two values that the sentence has just bounded.
  bool add_not_both(const Clause& clause, Translator& translator) {
    std::vector<FieldId> ids = named_subjects(clause, translator, [](FieldId) { return true; });
    if (ids.empty() && !parts_->comparisons.empty())
      ids = fields_in(parts_->comparisons[0].formula.parts, translator);
    return ids.size() == 2 && add(form("$1 != ($2, $2)", {tuple_of(ids), clause.arguments[0][0]}));
  }

  bool add_same_length(const Clause& clause, const Translator& translator) {
    const FieldTest is_text = [&](FieldId id) {
      return layout_.fields[id].type == Field::Type::String;
    };
    std::vector<FieldId> ids = named_subjects(clause, translator, is_text);
    if (ids.size() < 2) ids = fields_where(layout_, is_text);
    return ids.size() == 2 &&
           add(form("$1 = $2", {sheet_.measure(ids[1]), sheet_.measure(ids[0])}));
  }

  // Lists as a whole

  bool add_all_different(const std::vector<FieldId>& ids, bool are_lists) {
    bool held = true;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (are_lists) held &= add("$1 is distinct", {ids[i]});
      for (std::size_t j = 0; j < i; ++j)
        held &= add(are_lists ? "$1, $2 are disjoint" : "$1 != $2", {ids[j], ids[i]});
    }
    return held;
  }

  /// With `of_points`, a subject that is not named is the first two values of a line.
  bool add_distinct(const Clause& clause, bool of_points, Translator& translator) {
    for (const Formulas& run : clause.subjects) {
      const Formulas members = Translator::members(run);
      const std::vector<FieldId> ids = fields_in(run, translator);
      if (ids.empty() || (ids.size() == 1 && !is_list(ids[0]))) continue;
      if (members[0].kind == Formula::Kind::Tuple || (of_points && ids.size() > 1)) {
        return std::ranges::all_of(members, [&](const Formula& member) {
          const bool is_tuple = member.kind == Formula::Kind::Tuple;
          return add(form("$1 are distinct",
                          {tuple_of(is_tuple ? fields_in({member}, translator) : ids)}));
        });
      }
      const bool whole_lists = ids.size() == 1 || std::ranges::any_of(run, &Formula::has_dots) ||
                               std::ranges::all_of(ids, [&](FieldId id) {
                                 return layout_.fields[id].array.has_value();
                               });
      return add_all_different(ids, whole_lists);
    }
    std::vector<FieldId> ids = recent_lists_;
    if (ids.empty()) ids = fields_where(layout_, [&](FieldId id) { return is_list(id); });
    if (ids.empty() && layout_.is_stated) {
      ids = unnamed_subjects(layout_, {}, *parts_, [](FieldId) { return true; });
      return ids.size() > 1 && add_all_different(ids, false);
    }
    if (ids.size() == 1) return add("$1 is distinct", ids);
    if (ids.empty() || layout_.path_to(ids[0]) != layout_.path_to(ids.back())) return false;
    return (ids.size() == 2 || of_points) && add("($1, $2) are distinct", ids);
  }

  /// The points are the first two values of the latest list. A polygon may go round either way.
  bool add_about_points(const std::string& predicate) {
    std::vector<FieldId> ids = recent_lists_;
    if (ids.size() < 2) ids = fields_where(layout_, [&](FieldId id) { return is_list(id); });
    return ids.size() >= 2 &&
           (add("($1, $2)" + predicate, ids) || add("($2, $1)" + predicate, ids));
  }

  /// Its values are those from 1 or from 0 on, as the cases show.
  bool add_permutation(const Clause& clause, const Translator& translator) {
    const FieldTest suits = [&](FieldId id) {
      return is_list(id) && layout_.fields[id].is_number();
    };
    std::vector<FieldId> ids = named_subjects(clause, translator, suits);
    const bool is_named = !ids.empty();
    if (!is_named) ids = recent_lists_.empty() ? fields_where(layout_, suits) : recent_lists_;
    const auto added = std::ranges::count_if(ids, [&](FieldId id) {
      const std::vector<Extent> extents = layout_.extents_of(id);
      std::optional<Formula> count = extents.back().count;
      const std::vector<const Row*> path = layout_.path_to(id);
      if (path.size() > 1 && layout_.is_grid(*path.end()[-2]))
        count = call("*", {*extents.end()[-2].count, *count});
      return count && (add(form("$1 is a permutation of 1..$2", {field_formula(id), *count})) ||
                       add(form("$1 is a permutation of 0..$2-1", {field_formula(id), *count})));
    });
    return is_named ? added == std::ssize(ids) : added > 0;
  }

  /// The lists of n - 1 numbers, which may be the parents of the vertices from 2 on.
  std::vector<FieldId> parent_lists() const {
    return fields_where(layout_, [&](FieldId id) {
      const std::optional<Extent>& array = layout_.fields[id].array;
      return array && array->count && array->count->is_call("-") &&
             array->count->parts[1] == number(1) && layout_.fields[id].is_number();
    });
  }

  bool has_loose_parents() const { return graph_kinds_.empty() && !parent_lists().empty(); }

  /// Parents that each come before their child form a tree. Other orders are not made.
  bool add_parents() {
    const std::vector<FieldId> ids = parent_lists();
    const auto comes_before = [&](FieldId id) {
      const Extent extent = *layout_.fields[id].array;
      const bool is_known = std::ranges::any_of(sheet_.facts(), [&](const Fact& fact) {
        return fact.formula.has_field(id) && fact.formula.has_field(extent.index);
      });
      return is_known || add(extent.first == 2 ? "$1 < $2" : "$1 <= $2", {id, extent.index});
    };
    if (ids.empty() || !std::ranges::all_of(ids, comes_before)) return false;
    graph_kinds_ = {"tree"};
    return true;
  }

  /// All that is said of the graph goes into one line.
  bool add_graph(const Clause& clause, const std::vector<std::string>& words) {
    if (clause.is_hedged && !parts_->is_strict && !clause.is_in_comment) return false;
    std::set<std::string> kinds = graph_kinds_;
    kinds.insert(words.begin() + 1, words.end());
    if (kinds == graph_kinds_) return true;
    std::string noun;
    for (const char* kind : {"simple", "connected", "directed", "acyclic"}) {
      if (kinds.contains(kind)) noun += std::string(kind) + " ";
    }
    noun = kinds.contains("tree") ? "tree" : noun + "graph";
    if (noun == "directed graph" && !kinds.contains("loopless")) {
      graph_kinds_ = kinds;
      return true;
    }
    for (const Edges& edges : possible_edges(layout_)) {
      const Formula line = edges.are_a(noun);
      // A tree that is only mentioned may be one that the program has to find.
      const std::optional<Formula> count = layout_.extents_of(edges.from).back().count;
      if (noun == "tree" && layout_.is_stated && (is_story() || clause.is_in_comment) &&
          !(count && count->is_call("-")))
        continue;
      if (!add(line)) continue;
      if (line != graph_line_) sheet_.remove(graph_line_);
      std::tie(graph_line_, graph_kinds_) = std::pair(line, kinds);
      return !kinds.contains("loopless") || kinds.contains("simple") || kinds.contains("tree") ||
             add("$1 != $2", {edges.from, edges.to});
    }
    return kinds.contains("tree") && add_parents();
  }

  Sheet& sheet_;
  Layout& layout_;
  const Parts* parts_ = nullptr;
  std::vector<FieldId> recent_lists_;
  std::set<std::string> graph_kinds_;
  Formula graph_line_;
};

}  // namespace

void add_stated_facts(Sheet& sheet, std::span<const Parts> sentences) {
  FactReader(sheet).read(sentences);
}

}  // namespace judge::describe
