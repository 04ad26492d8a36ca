#include "inputs/describe/layout/naming.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace judge::describe {
namespace {

constexpr std::size_t kMostMentions = 60;

/// `is_listed` when a subscript that is a number only starts a list.
Mention* mention_of(Names& names, const Formula& name, bool is_listed) {
  if (name.kind != Formula::Kind::Name || contains("ij", name.text)) return nullptr;
  const std::string key = is_listed ? name.text : plain_name(name);
  std::vector<Mention>& all = names.mentions;
  auto found = std::ranges::find(all, key, &Mention::name);
  if (found == all.end()) found = std::ranges::find(all, name.text, &Mention::name);
  if (found == all.end() && all.size() == kMostMentions) return nullptr;
  if (found == all.end()) found = all.insert(found, {key, name.text});
  found->is_item |= found->name == name.text && !name.parts.empty();
  return &*found;
}

void note_bounds(Names& names, const Formula& chain) {
  const std::optional<long double> least = evaluate(chain.parts.front().parts[0]);
  for (const Formula& list : chain.parts) {
    for (const Formula& member : list.parts) {
      const bool is_size = member.is_call("abs");
      Mention* found =
          mention_of(names, is_size ? member.parts[0] : member, chain.has(Formula::Kind::Dots));
      if (found == nullptr) continue;
      found->is_string |= is_size && least > 0;
      if (is_size || chain.relations[0][0] != '<' || found->most) continue;
      found->least = least;
      found->most = evaluate(chain.parts.back().parts[0]);
    }
  }
}

/// Each thing that agrees counts one, and a contradiction outweighs them all.
int fit(const Layout& layout, FieldId id, const Mention& mention) {
  const Field& field = layout.fields[id];
  const Seen& seen = field.seen;
  const bool is_text = field.type == Field::Type::String;
  const bool is_bounded = mention.least || mention.most;
  const bool is_within = !is_text && seen.least >= mention.least.value_or(seen.least) &&
                         seen.most <= mention.most.value_or(seen.most);
  const bool may_be_digits = seen.digit_strings == seen.count;
  if (mention.is_string ? !is_text && !may_be_digits
                        : (is_bounded && !is_within && !(mention.is_item && may_be_digits)) ||
                              (mention.is_item && !is_text && layout.extents_of(id).empty()))
    return -1;
  // Where the passages name the other fields, a mere mention is not enough.
  if (layout.is_stated && !is_bounded && !mention.is_string) return -1;
  return 2 + (mention.is_string ? is_text : is_bounded && is_within) +
         (field.array ? (mention.is_item ? 1 : -1) : mention.is_item && !is_text);
}

/// Matches fields and mentions in their order, as two texts are aligned.
void align(Layout& layout, std::vector<Mention> mentions) {
  std::vector<FieldId> ids = layout.values();
  std::erase_if(ids, [&](FieldId id) { return !layout.fields[id].name.empty(); });
  std::erase_if(mentions, [&](const Mention& mention) {
    return std::ranges::any_of(layout.fields, [&](const Field& field) {
      return lowercase(field.written) == lowercase(mention.written);
    });
  });
  std::vector best(ids.size() + 1, std::vector(mentions.size() + 1, 0));
  const auto matched = [&](std::size_t i, std::size_t j) {
    return best[i + 1][j + 1] + fit(layout, ids[i], mentions[j]);
  };
  for (std::size_t i = ids.size(); i-- > 0;) {
    for (std::size_t j = mentions.size(); j-- > 0;) {
      best[i][j] = std::max({best[i + 1][j], best[i][j + 1], matched(i, j)});
    }
  }
  for (std::size_t i = 0, j = 0; i < ids.size() && j < mentions.size();) {
    if (best[i][j] == matched(i, j)) {
      layout.fields[ids[i]].name = layout.free_name(mentions[j].name);
      layout.fields[ids[i]].is_item = mentions[j].is_item;
      layout.fields[ids[i++]].written = mentions[j++].written;
    } else {
      ++(best[i][j] == best[i][j + 1] ? j : i);
    }
  }
}

}  // namespace

Names names_in(const Statement& statement, const Passages& passages) {
  Names names;
  for (const FormatLine& line : statement.format) {
    for (const Formula& atom : line.atoms) mention_of(names, atom, true);
  }
  std::vector<Item> items;
  for (const Passage& passage : passages.all) append(items, passage.items);
  for (const Section section : {Section::Input, Section::Constraints}) {
    for (const Sentence& sentence : statement.sentences) {
      if (sentence.section != section) continue;
      for (const Item& item : items) {
        if (item.sentence != sentence.number) continue;
        if (item.count) names.item_counts.insert(to_text(*item.count));
        if (Mention* found = mention_of(names, item.name, item.last.has_value()))
          found->is_string |= item.is_text;
      }
      for (const Formula& formula : sentence.formulas) {
        if (formula.kind == Formula::Kind::Chain) note_bounds(names, formula);
      }
    }
  }
  return names;
}

void give_names(Layout& layout, const Names& names) {
  align(layout, names.mentions);
  for (const FieldId id : layout.values()) {
    Field& field = layout.fields[id];
    const std::vector<const Row*> path = layout.path_to(id);
    const std::string_view letters = layout.counts_tests(id)             ? "t"
                                     : layout.is_count(id)               ? "nmqk"
                                     : field.type == Field::Type::String ? "stuw"
                                     : field.array || path.size() > 1    ? "abcdefgh"
                                                                         : "xyzuvw";
    for (const char letter : letters) {
      const std::string name(1, letter);
      const bool in_statement = std::ranges::count(names.mentions, name, &Mention::written) > 0;
      if (field.name.empty() && !in_statement && layout.free_name(name) == name) field.name = name;
    }
    if (field.name.empty()) field.name = layout.free_name("value");
  }
  for (const FieldId id : layout.values()) {
    for (const Extent& extent : layout.extents_of(id)) {
      if (layout.is_count(extent.index)) layout.name_index(extent.index);
    }
  }
}

}  // namespace judge::describe
