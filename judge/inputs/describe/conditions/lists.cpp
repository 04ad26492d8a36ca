#include "inputs/describe/conditions/lists.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/describe/layout/ranking.h"

namespace judge::describe {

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
  const bool is_in_test = path.size() == 2 && counts_tests(sheet, layout.values()[0]);
  if (!layout.fields[id].array && (is_in_test || path.end()[-2]->body.size() > 1)) return 0;
  return layout.fields[extents.back().index].seen.most_items;
}

std::string tuple_of(const Layout& layout, const std::vector<FieldId>& ids) {
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const FieldId id : ids) names.push_back(layout.fields[id].name);
  return "(" + join(names, ", ") + ")";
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
    // The number of tests stands outside the block of the number of vertices.
    rank_by(sizes, [&](FieldId size) { return -std::ssize(layout.path_to(size)); });
    const bool from_zero =
        std::min(layout.fields[id].seen.least, layout.fields[place[1]].seen.least) == 0;
    for (const FieldId size : sizes) {
      const std::string& name = layout.fields[size].name;
      all.push_back({id, place[1], tuple_of(layout, {id, place[1]}),
                     from_zero ? "0.." + name + "-1" : "1.." + name});
    }
  }
  return all;
}

}  // namespace judge::describe
