#include "inputs/shrink/shrinking.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <mutex>
#include <numeric>

#include "base/interrupt.h"
#include "inputs/validate/validate.h"

namespace judge::inputs {
namespace {

/// A dot is an empty cell. Digits come next, then small letters, capitals and other signs.
std::tuple<int, std::size_t, std::string> complexity_of(const std::string& symbol) {
  const auto first = static_cast<unsigned char>(symbol[0]);
  const bool kinds[] = {symbol == ".", std::isdigit(first) != 0, std::islower(first) != 0,
                        std::isupper(first) != 0};
  return {std::ranges::find(kinds, true) - kinds, symbol.size(), symbol};
}

}  // namespace

Shrinking::Shrinking(const Description& described, const std::string& input, FirstFailing failing,
                     ShrinkBudget allowed)
    : description(described), first_failing(std::move(failing)), budget(allowed) {
  for (const Variable& variable : description.variables) {
    Numbers& symbols =
        symbol_by_rank_.emplace_back(variable.role == Role::Symbol ? variable.symbols.size() : 0);
    std::iota(symbols.begin(), symbols.end(), 0);
    std::ranges::sort(symbols, {},
                      [&](std::int64_t i) { return complexity_of(variable.symbols[i]); });
    Numbers& ranks = rank_by_symbol_.emplace_back(symbols.size());
    for (std::int64_t rank = 0; rank < std::ssize(symbols); ++rank) ranks[symbols[rank]] = rank;
  }
  best = current = examine(input).value();
}

std::optional<Specimen> Shrinking::examine(std::string text) const {
  std::optional<Outline> outline = outline_of(description, text);
  if (!outline) return std::nullopt;
  Numbers levels = outline->values;
  Weight weight;
  for (std::size_t at = 0; at < levels.size(); ++at) {
    const Id id = outline->variables[at];
    if (!rank_by_symbol_[id].empty()) levels[at] = rank_by_symbol_[id][levels[at]];
    if (description.variables[id].role != Role::Length) ++weight.first;
    weight.second += levels[at] < 0 ? 1 - 2 * Wide{levels[at]} : 2 * Wide{levels[at]};
  }
  return Specimen{std::move(text), std::move(*outline), std::move(levels), weight};
}

Numbers Shrinking::values_for(Numbers levels) const {
  for (std::size_t at = 0; at < levels.size(); ++at) {
    const Numbers& symbols = symbol_by_rank_[current.outline.variables[at]];
    if (!symbols.empty())
      levels[at] = symbols[Range{0, std::ssize(symbols) - 1}.nearest(levels[at])];
  }
  return levels;
}

std::optional<std::size_t> Shrinking::take_first(std::size_t from, std::size_t count,
                                                 const Candidates& candidates, Weight limit,
                                                 std::chrono::steady_clock::time_point until) {
  for (std::size_t batch = 0;; from += batch) {
    throw_if_interrupted();
    if (tried.size() >= budget.tries || std::chrono::steady_clock::now() >= budget.deadline) {
      throw OutOfBudget{};
    }
    if (from >= count) return std::nullopt;
    batch = std::min(count - from, budget.tries - tried.size());
    std::mutex mutex;
    std::map<Digest, std::size_t> offered;  // With the first index that gave each.
    const std::optional<std::size_t> found =
        first_failing(batch, [&](std::size_t index) -> std::optional<std::string> {
          if (std::chrono::steady_clock::now() >= until) return std::nullopt;
          std::optional<std::string> text = candidates(from + index);
          const Digest digest = hash(text.value_or(""));
          if (!text || tried.contains(digest)) return std::nullopt;
          std::optional<Specimen> specimen = examine(std::move(*text));
          if (!specimen || specimen->weight >= limit) return std::nullopt;
          const std::scoped_lock lock(mutex);
          std::size_t& first = offered.try_emplace(digest, index).first->second;
          first = std::min(first, index);
          return first == index ? std::optional(std::move(specimen->text)) : std::nullopt;
        });
    // What other threads tried beyond it is forgotten, so that their number changes nothing.
    for (const auto& [digest, index] : offered) {
      if (index <= found.value_or(batch)) tried.insert(digest);
    }
    if (!found) continue;
    current = examine(candidates(from + *found).value()).value();
    if (current.weight < best.weight) {
      best = current;
      if (on_best) on_best(best.text);
    }
    return from + *found;
  }
}

std::optional<std::size_t> Shrinking::improve(
    std::size_t from, std::size_t count, const std::function<Numbers(std::size_t)>& candidates) {
  return take_first(
      from, count, [&](std::size_t index) { return render(description, candidates(index)); },
      current.weight);
}

std::optional<std::size_t> Shrinking::improve_levels(
    std::size_t count, const std::function<void(std::size_t, Numbers&)>& change) {
  return improve(0, count, [&](std::size_t index) {
    Numbers changed = levels();
    change(index, changed);
    return values_for(std::move(changed));
  });
}

std::chrono::steady_clock::time_point Shrinking::halfway() const {
  const auto now = std::chrono::steady_clock::now();
  return now + (std::max(budget.deadline, now) - now) / 2;
}

}  // namespace judge::inputs
