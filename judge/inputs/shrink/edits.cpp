#include "inputs/shrink/edits.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/lists.h"
#include "inputs/validate/list_rules.h"

namespace judge::inputs {
namespace {

class Cutter {
 public:
  Cutter(const Description& description, const Outline& outline, Orphans orphans)
      : description_(description),
        outline_(outline),
        orphans_(orphans),
        values_(outline.values),
        gone_(values_.size()) {}

  void apply(const Cut& cut) {
    values_[cut.size] -= cut.count;
    std::set<std::size_t> graphs;
    for (std::size_t list = 0; list < outline_.lists.size(); ++list) {
      if (contract(list, cut)) graphs.insert(list);
    }
    for (const Outline::Link& link : outline_.links) {
      if (link.size == cut.size && !graphs.contains(link.list)) shorten(link, cut);
    }
    for (const Outline::Pointer& pointer : outline_.pointers) {
      if (pointer.size == cut.size) redirect(pointer, cut, graphs.contains(pointer.list));
    }
  }

  std::vector<std::int64_t> finish() {
    drop_orphans();
    for (const Outline::List& list : outline_.lists) {
      for (const Id rule : description_.blocks[list.block].rules) {
        if (!description_.rules[rule].permutation) continue;
        const Id member = description_.rules[rule].members[0];
        close_gaps(values_, kept_positions(list, member),
                   description_.variables[member].extent.low);
      }
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < values_.size(); ++at) {
      if (!gone_[at]) values_[kept++] = values_[at];
    }
    values_.resize(kept);
    return std::move(values_);
  }

 private:
  /// Which place, from 0, the value at `position` points at.
  Wide place_at(std::size_t position) const {
    return Wide{values_[position]} -
           description_.variables[outline_.variables[position]].extent.low;
  }

  std::vector<std::size_t> kept_positions(const Outline::List& list, Id variable) const {
    std::vector<std::size_t> positions;
    for (std::size_t at = list.begin; at < list.end; ++at) {
      if (outline_.variables[at] == variable && !gone_[at]) positions.push_back(at);
    }
    return positions;
  }

  bool is_permuted(std::size_t position) const {
    return std::ranges::any_of(description_.variables[outline_.variables[position]].rules,
                               [&](Id rule) { return description_.rules[rule].permutation; });
  }

  void remove_items(const Outline::List& list, Wide from, Wide to) {
    const auto start = [&](Wide item) {
      return list.start_of(std::clamp<Wide>(item, 0, list.count));
    };
    std::fill(gone_.begin() + start(from), gone_.begin() + start(to), true);
  }

  void shorten(const Outline::Link& link, const Cut& cut) {
    const Outline::List& list = outline_.lists[link.list];
    const Wide count = Wide{cut.count} * link.slope;
    Wide from = Wide{cut.from} * link.slope;
    // A list of n - 1 items, such as the parents of 2..n, lacks the first place.
    const Wide lacking = Wide{outline_.values[link.size]} * link.slope - list.count;
    if (!link.partial && lacking > 0) from = std::max<Wide>(from - lacking, 0);
    remove_items(list, from, from + count);
  }

  void redirect(const Outline::Pointer& pointer, const Cut& cut, bool contracted) {
    const Wide past = place_at(pointer.position) - cut.from;
    if (past < 0 || is_permuted(pointer.position)) return;
    if (past < cut.count && orphans_ == Orphans::Dropped && !contracted) {
      orphaned_[pointer.list].insert(pointer.item);
    }
    const Wide shift = past < cut.count ? past + (cut.from > 0 ? 1 : 0) : cut.count;
    values_[pointer.position] = narrow(values_[pointer.position] - shift);
  }

  /// If `list` holds the edges of a graph whose vertices are cut, merges each of those vertices
  /// into a neighbour, which keeps a tree a tree.
  bool contract(std::size_t list_id, const Cut& cut) {
    const Outline::List& list = outline_.lists[list_id];
    const std::vector<Id>& rules = description_.blocks[list.block].rules;
    const auto graph =
        std::ranges::find_if(rules, [&](Id id) { return description_.rules[id].graph; });
    if (graph == rules.end()) return false;
    const Rule& rule = description_.rules[*graph];
    const bool is_tree = rule.connected && rule.acyclic && !rule.directed;
    if (orphans_ == Orphans::Dropped && !is_tree) return false;
    const std::vector<std::size_t> tails = kept_positions(list, rule.members[0]);
    const std::vector<std::size_t> heads = kept_positions(list, rule.members[1]);
    if (tails.size() != list.count || tails.empty() || !points_into(tails[0], cut.size))
      return false;

    // Only the vertices that go are merged here. A root of theirs is then tied to one that stays.
    if (cut.count > 2 * std::ssize(tails)) return false;
    Components components(cut.count);
    std::map<std::size_t, std::int64_t> merged_into;
    const auto loose_root = [&](std::size_t position) -> std::optional<std::size_t> {
      const Wide past = place_at(position) - cut.from;
      if (past < 0 || past >= cut.count) return std::nullopt;
      const std::size_t root = components.root(past);
      if (!merged_into.contains(root)) return root;
      values_[position] = merged_into[root];
      return std::nullopt;
    };
    std::set<std::size_t>& dropped = orphaned_[list_id];
    for (std::size_t edge = 0; edge < list.count; ++edge) {
      const auto tail = loose_root(tails[edge]);
      const auto head = loose_root(heads[edge]);
      if (tail && head) {
        components.join(*tail, *head);
      } else if (tail || head) {
        merged_into[tail ? *tail : *head] = values_[tail ? heads[edge] : tails[edge]];
      }
      if (tail || head) dropped.insert(edge);
    }
    if (rule.simple) drop_double_edges(rule, tails, heads, dropped);
    return true;
  }

  bool points_into(std::size_t position, std::size_t size) const {
    const auto pointer =
        std::ranges::lower_bound(outline_.pointers, position, {}, &Outline::Pointer::position);
    return pointer != outline_.pointers.end() && pointer->position == position &&
           pointer->size == size;
  }

  void drop_double_edges(const Rule& rule, std::span<const std::size_t> tails,
                         std::span<const std::size_t> heads, std::set<std::size_t>& dropped) const {
    std::set<std::pair<std::int64_t, std::int64_t>> seen;
    for (std::size_t edge = 0; edge < tails.size(); ++edge) {
      if (dropped.contains(edge)) continue;
      std::pair ends(values_[tails[edge]], values_[heads[edge]]);
      if (!rule.directed && ends.first > ends.second) std::swap(ends.first, ends.second);
      if (ends.first == ends.second || !seen.insert(ends).second) dropped.insert(edge);
    }
  }

  /// An item can be dropped when its list has a size of its own to lower. The edges of a tree have
  /// none, but there the cut itself has made the room.
  void drop_orphans() {
    std::map<std::size_t, std::set<std::size_t>> by_size;
    for (const Outline::Link& link : outline_.links) {
      const auto items = orphaned_.find(link.list);
      if (items == orphaned_.end() || link.slope != 1 || link.partial) continue;
      const Outline::List& list = outline_.lists[link.list];
      if (values_[link.size] == outline_.values[link.size]) {
        by_size[link.size].insert(items->second.begin(), items->second.end());
      } else if (is_whole(list)) {
        for (const std::size_t item : items->second) remove_items(list, item, item + 1);
      }
    }
    for (const auto& [size, items] : by_size) values_[size] -= std::ssize(items);
    for (const Outline::Link& link : outline_.links) {
      if (!by_size.contains(link.size)) continue;
      for (const std::size_t item : by_size[link.size]) {
        remove_items(outline_.lists[link.list], item, item + 1);
      }
    }
  }

  bool is_whole(const Outline::List& list) const {
    return std::none_of(gone_.begin() + list.begin, gone_.begin() + list.end, std::identity());
  }

  const Description& description_;
  const Outline& outline_;
  Orphans orphans_;
  std::vector<std::int64_t> values_;
  std::vector<bool> gone_;
  std::map<std::size_t, std::set<std::size_t>> orphaned_;  ///< Items, by list.
};

}  // namespace

std::vector<std::size_t> sizes_in(const Outline& outline) {
  std::set<std::size_t> sizes;
  for (const Outline::Link& link : outline.links) sizes.insert(link.size);
  for (const Outline::Pointer& pointer : outline.pointers) sizes.insert(pointer.size);
  return {sizes.begin(), sizes.end()};
}

std::vector<std::int64_t> cut(const Description& description, const Outline& outline,
                              std::span<const Cut> cuts, Orphans orphans) {
  Cutter cutter(description, outline, orphans);
  for (const Cut& one : cuts) cutter.apply(one);
  return cutter.finish();
}

void close_gaps(std::vector<std::int64_t>& values, std::span<const std::size_t> positions,
                std::int64_t origin) {
  auto levels = transformed(positions, [&](std::size_t at) { return values[at]; });
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  const auto zero = std::ranges::lower_bound(levels, origin);
  for (const std::size_t at : positions) {
    values[at] = origin + (std::ranges::lower_bound(levels, values[at]) - zero);
  }
}

}  // namespace judge::inputs
