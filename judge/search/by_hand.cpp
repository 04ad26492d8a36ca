#include "search/by_hand.h"

#include <bit>

#include "base/lists.h"
#include "search/lessons.h"

namespace judge {

void ByHand::offer(const std::string& input, const std::string& output,
                   const std::optional<std::string>& expected) {
  constexpr std::size_t kShown = 8;
  constexpr std::size_t kEasyBytes = 32;
  const std::size_t bytes = input.size() + output.size();
  const auto is_known = [&](const auto& entry) { return entry.second.input == input; };
  if (bytes >= 8 * kEasyBytes || uses_.size() == kMostRemembered ||
      std::ranges::any_of(best_, is_known))
    return;
  const std::uint64_t length = std::bit_width(bytes / kEasyBytes);
  best_.emplace(Rank{length, uses_[{length, RareAnswers::kind_of(output)}]++},
                ShortRun{input, output, expected});
  if (best_.size() > kShown) best_.erase(std::prev(best_.end()));
}

std::vector<ShortRun> ByHand::chosen() const {
  return transformed(best_, [](const auto& entry) { return entry.second; });
}

}  // namespace judge
