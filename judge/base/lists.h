#pragma once
// What C++20's ranges cannot yet do with a vector.

#include <algorithm>
#include <functional>
#include <vector>

namespace judge {

/// What `make`, a function or a member, gives for each item.
auto transformed(const auto& items, auto make) {
  std::vector<std::decay_t<decltype(std::invoke(make, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(make, item));
  return results;
}

/// The items for which `keeps`, a function or a member, holds.
template <typename Item>
std::vector<Item> filtered(std::vector<Item> items, const auto& keeps) {
  std::erase_if(items, [&](const Item& item) { return !std::invoke(keeps, item); });
  return items;
}

auto keys_of(const auto& map) {
  return transformed(map, [](const auto& entry) { return entry.first; });
}

template <typename Item>
void append(std::vector<Item>& list, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(list));
}

}  // namespace judge
