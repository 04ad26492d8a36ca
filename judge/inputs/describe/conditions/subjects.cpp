#include "inputs/describe/conditions/subjects.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/layout/ranking.h"

namespace judge::describe {

std::vector<FieldId> fields_in(const Formulas& run, const Translator& translator) {
  std::vector<FieldId> ids;
  for (const Formula& member : Translator::members(run)) {
    const bool opens = member.kind == Formula::Kind::Tuple || member.is_call("len") ||
                       (member.is_call("*") && member.has(Formula::Kind::Dots));
    for (const FieldId id :
         opens ? fields_in(member.parts, translator) : translator.fields_of(member)) {
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  return ids;
}

std::vector<FieldId> named_subjects(const Clause& clause, const Translator& translator,
                                    const FieldTest& suits) {
  for (const Formulas& run : clause.subjects) {
    std::vector<FieldId> ids = filtered(fields_in(run, translator), suits);
    if (!ids.empty()) return ids;
  }
  return {};
}

std::vector<FieldId> unnamed_subjects(const Layout& layout, const Clause& clause,
                                      const Parts& parts, const FieldTest& suits) {
  constexpr std::size_t kBytesOfStem = 6;
  const Sentence& sentence = *parts.sentence;
  std::vector<FieldId> ids = fields_where(layout, [&](FieldId id) {
    return suits(id) &&
           (sentence.section != Section::Input || layout.fields[id].sentence <= sentence.number);
  });
  const auto keep_best = [&](const auto& score) {
    if (ids.empty()) return;
    const auto best = score(std::ranges::max(ids, {}, score));
    std::erase_if(ids, [&](FieldId id) { return score(id) < best; });
  };
  const auto has_topic = [&](FieldId id) {
    return !clause.topic.empty() && contains(layout.fields[id].about, clause.topic);
  };
  const auto is_here = [&](FieldId id) { return layout.fields[id].sentence == sentence.number; };
  const auto is_text = [&](FieldId id) { return !layout.fields[id].is_number(); };
  if (std::ranges::any_of(ids, is_here)) keep_best(is_here);
  const bool is_named = std::ranges::any_of(ids, has_topic);
  if (!is_named && !clause.topic.empty() && std::ranges::none_of(ids, is_here)) {
    // Another word for the only value of the latest line.
    std::vector<FieldId> texts = filtered(ids, is_text);
    keep_best([&](FieldId id) { return layout.fields[id].sentence; });
    if (!texts.empty() || ids.size() > 1 || sentence.section != Section::Input) ids = texts;
  }
  if (is_named) keep_best(has_topic);
  if (parts.is_about_all_values) return ids;
  if (is_named) {
    keep_best([&](FieldId id) {
      return std::ranges::count_if(split_words(clause.words_before), [&](const std::string& word) {
        return word.size() >= kBytesOfStem &&
               contains(layout.fields[id].about, word.substr(0, kBytesOfStem));
      });
    });
  } else if (sentence.section == Section::Input) {
    keep_best([&](FieldId id) { return layout.fields[id].sentence; });
  }
  return ids;
}

std::vector<FieldId> fields_where(const Layout& layout, const FieldTest& suits) {
  return filtered(layout.values(), suits);
}

bool may_be_string(const Field& field) {
  return field.type == Field::Type::String ||
         (field.is_number() && field.seen.digit_strings == field.seen.count);
}

std::vector<FieldId> integers_before(const Layout& layout, FieldId id) {
  const std::vector<const Row*> path = layout.path_to(id);
  std::vector<FieldId> found;
  for (const FieldId other : layout.values()) {
    if (other == id) break;
    const std::vector<const Row*> there = layout.path_to(other);
    const bool encloses =
        there.size() <= path.size() && std::equal(there.begin(), there.end() - 1, path.begin());
    const Field& field = layout.fields[other];
    if (encloses && field.type == Field::Type::Integer && !field.array &&
        (field.tag.empty() || field.tag == layout.fields[id].tag)) {
      found.push_back(other);
    }
  }
  return found;
}

bool counts_tests(const Sheet& sheet, FieldId id) {
  const std::vector<Row>& rows = sheet.layout.rows;
  if (sheet.layout.is_stated) return sheet.layout.counts_tests(id);
  // A problem with a single case that is a count and so many lines has a test on each line.
  return sheet.layout.counts_tests(id) ||
         (sheet.examples().size() == 1 && rows.size() == 2 && rows[0].fields == std::vector{id} &&
          rows[1].kind == Row::Kind::Repeat && rows[1].extent.count == field_formula(id));
}

std::size_t most_items(const Sheet& sheet, FieldId id) {
  const Layout& layout = sheet.layout;
  const std::vector<Extent> extents = layout.extents_of(id);
  const std::vector<const Row*> path = layout.path_to(id);
  if (extents.empty()) return 0;
  const bool is_in_test =
      path.size() == 2 && (layout.has_tests || counts_tests(sheet, layout.values()[0]));
  if (!layout.fields[id].array && (is_in_test || path.end()[-2]->body.size() > 1)) return 0;
  return layout.fields[extents.back().index].seen.most_items;
}

Formula tuple_of(const std::vector<FieldId>& ids) {
  return {Formula::Kind::Tuple, "", transformed(ids, field_formula)};
}

Formula Edges::are_a(const std::string& noun) const {
  return form("$1 is a " + noun + (from_zero ? " on 0..$2-1" : " on 1..$2"),
              {tuple_of({from, to}), field_formula(vertices)});
}

std::vector<Edges> possible_edges(const Layout& layout) {
  std::vector<Edges> all;
  for (const FieldId id : layout.values()) {
    const std::vector<const Row*> path = layout.path_to(id);
    const std::vector<FieldId>& line = path.back()->fields;
    const auto is_end = [&](FieldId end) {
      return layout.fields[end].type == Field::Type::Integer && !layout.fields[end].array;
    };
    const auto place = std::ranges::find(line, id);
    if (path.size() < 2 || path.end()[-2]->kind != Row::Kind::Repeat ||
        path.end()[-2]->body.size() > 1 || place + 1 == line.end() || !is_end(id) ||
        !is_end(place[1])) {
      continue;
    }
    std::vector<FieldId> sizes = integers_before(layout, line[0]);
    std::erase_if(sizes, [&](FieldId size) { return layout.counts_tests(size); });
    // The number of tests stands outside the block of the number of vertices.
    rank_by(sizes, [&](FieldId size) { return -std::ssize(layout.path_to(size)); });
    const bool from_zero =
        std::min(layout.fields[id].seen.least, layout.fields[place[1]].seen.least) == 0;
    for (const FieldId size : sizes) all.push_back({id, place[1], size, from_zero});
  }
  return all;
}

}  // namespace judge::describe
