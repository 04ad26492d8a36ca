#include "search/witness/input_changes.h"

#include <fmt/format.h>

#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "inputs/shrink/edits.h"
#include "inputs/spec/random.h"
#include "search/trial.h"

namespace judge {
namespace {

using inputs::Description;
using inputs::Id;
using inputs::Outline;
using inputs::Variable;
using enum InputChange::Kind;

/// The new place of each of `count` items. It is the same for each list of that length.
std::vector<std::size_t> new_places(std::size_t count, std::uint64_t seed, bool reverses,
                                    bool keeps_ends) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  const std::size_t kept = keeps_ends && count > 1 ? 1 : 0;
  if (reverses)
    std::ranges::reverse(places);
  else
    inputs::Random(seed).shuffle(std::span(places).subspan(kept, count - 2 * kept));
  return places;
}

/// Reorders the lists of `blocks` alike, and the values that point into a list of `size` with them.
auto reordering(const std::vector<Id>& blocks, std::optional<Id> size, bool reverses) {
  return [=](Outline& outline, std::uint64_t seed) {
    std::vector<std::int64_t>& values = outline.values;
    // The first and the last vertex are often a start and a goal.
    bool keeps_ends = false;
    for (const Outline::Pointer& pointer : outline.pointers) {
      if (outline.variables[pointer.size] != size) continue;
      keeps_ends = true;
      std::int64_t& place = values[pointer.position];
      const std::int64_t count = values[pointer.size];
      if (place >= 1 && place <= count && std::cmp_less(count, kSmallInputBytes))
        place = static_cast<std::int64_t>(new_places(count, seed, reverses, true)[place - 1]) + 1;
    }
    // Inner lists come first, while they still stand where the outline says.
    for (const Outline::List& list : std::views::reverse(outline.lists)) {
      if (std::ranges::count(blocks, list.block) == 0) continue;
      std::vector<std::size_t> items(list.count);
      std::size_t old_place = 0;
      for (const std::size_t place : new_places(list.count, seed, reverses, keeps_ends))
        items[place] = old_place++;
      std::vector<std::int64_t> moved;
      for (const std::size_t item : items) {
        moved.insert(moved.end(), values.begin() + list.start_of(item),
                     values.begin() + list.start_of(item + 1));
      }
      std::ranges::copy(moved, values.begin() + list.begin);
    }
  };
}

/// Swaps each value of `first` with the one after it: all of them, or a random half.
auto swapping(Id first, bool all) {
  return [=](Outline& outline, std::uint64_t seed) {
    inputs::Random random(seed);
    for (std::size_t i = 0; i + 1 < outline.values.size(); ++i) {
      if (outline.variables[i] == first && outline.variables[i + 1] == first + 1 &&
          (all || random.percent(50)))
        std::swap(outline.values[i], outline.values[i + 1]);
    }
  };
}

/// Where one of the values of `id` stands. Past the end when there is none.
std::size_t any_position(const Outline& outline, Id id, std::uint64_t seed) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < outline.values.size(); ++i) {
    if (outline.variables[i] == id) positions.push_back(i);
  }
  return positions.empty() ? SIZE_MAX : positions[inputs::Random(seed).below(positions.size())];
}

void raise_one(Id id, Outline& outline, std::uint64_t seed) {
  const std::size_t position = any_position(outline, id, seed);
  if (position != SIZE_MAX && outline.values[position] < INT64_MAX) ++outline.values[position];
}

/// Lowers a count by one, as shrinking does.
void drop_last(const Description* description, Id count, Outline& outline, std::uint64_t seed) {
  const std::size_t position = any_position(outline, count, seed);
  if (position == SIZE_MAX || outline.values[position] < 1) return;
  const inputs::Cut last{position, outline.values[position] - 1};
  outline.values = cut(*description, outline, {&last, 1}, inputs::Orphans::Dropped);
}

bool is_read(const Variable& variable) {
  return variable.role == inputs::Role::Number || variable.role == inputs::Role::Symbol;
}

void add_orders(const Description& description, std::vector<InputChange>& changes) {
  const auto add = [&](const std::string& what, const std::vector<Id>& blocks,
                       std::optional<Id> size) {
    const bool are_events = std::ranges::any_of(blocks, [&](Id block) {
      return description.blocks[block].body[0].kind == inputs::Node::Kind::Choice;
    });
    changes.push_back({are_events ? Shuffle : Mirror, what + " are put in reverse order",
                       reordering(blocks, size, true)});
    changes.push_back(
        {Shuffle, what + " are put in another order", reordering(blocks, size, false)});
  };
  std::set<Id> tied;  // The lists whose items belong to those of another list.
  for (Id id = 0; id < description.variables.size(); ++id) {
    const Variable& variable = description.variables[id];
    std::vector<Id> blocks;
    for (Id block = 1; block < description.blocks.size(); ++block) {
      if (description.blocks[block].count.is(id)) blocks.push_back(block);
    }
    const auto points_there = [&](const Variable& each) { return each.points_into == id; };
    if (variable.role != inputs::Role::Number ||
        (blocks.size() < 2 && std::ranges::none_of(description.variables, points_there)))
      continue;
    add(fmt::format("the things numbered 1 to {}", variable.name), blocks, id);
    const auto is_link = [&](const Variable& each) {
      return points_there(each) && each.block != variable.block;
    };
    if (blocks.size() > 1 || std::ranges::any_of(description.variables, is_link))
      tied.insert(blocks.begin(), blocks.end());
  }
  for (Id block = 1; block < description.blocks.size(); ++block) {
    const auto first = std::ranges::find_if(description.variables, [&](const Variable& each) {
      return is_read(each) && description.is_within(each.block, block);
    });
    if (first == description.variables.end() || tied.contains(block)) continue;
    const bool is_array = description.blocks[block].is_array();
    add(fmt::format("the {} {}", is_array ? "items of" : "lines with", first->name), {block},
        std::nullopt);
  }
}

void add_swaps(const Description& description, std::vector<InputChange>& changes) {
  for (Id id = 0; id + 1 < description.variables.size(); ++id) {
    const Variable& first = description.variables[id];
    const Variable& second = description.variables[id + 1];
    const auto is_plain_number = [&](const Variable& each) {
      return each.role == inputs::Role::Number && !each.is_count && each.block == first.block;
    };
    if (!is_plain_number(first) || !is_plain_number(second)) continue;
    const std::string text = fmt::format("{} and {} change places", first.name, second.name);
    if (first.block != inputs::kFile)
      changes.push_back({Shuffle, text + " in some lines", swapping(id, false)});
    changes.push_back({Shuffle, text, swapping(id, true)});
  }
}

void add_steps(const Description& description, std::vector<InputChange>& changes) {
  for (Id id = 0; id < description.variables.size(); ++id) {
    const Variable& variable = description.variables[id];
    if (variable.is_count && variable.role != inputs::Role::Index) {
      changes.push_back(
          {Step, fmt::format("{} is one less, and the last item is left out", variable.name),
           std::bind_front(drop_last, &description, id)});
    } else if (variable.role == inputs::Role::Number) {
      changes.push_back({Step,
                         fmt::format("{}{} is one more",
                                     variable.block == inputs::kFile ? "" : "one ", variable.name),
                         std::bind_front(raise_one, id)});
    }
  }
}

}  // namespace

std::vector<InputChange> changes_for(const Description& description) {
  std::vector<InputChange> changes;
  for (const auto add : {add_orders, add_swaps, add_steps}) add(description, changes);
  return changes;
}

}  // namespace judge
