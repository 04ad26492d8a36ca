#include "inputs/shrink/shrink.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/shrink/passes.h"

namespace judge::inputs {
namespace {

/// A pass, and the size above which it is worth its time.
struct Stage {
  bool (*pass)(Shrinking&);
  std::size_t above_values = 0;
};

constexpr Stage kStages[] = {
    // Small inputs cost less than the first cuts of a large one.
    {restart_from_small, kLargeValues},
    {cut_coarsely},
    {restart_from_small, kModerateValues},
    // The mistake needs size, then, but other proportions may take far fewer values.
    {restart_from_other_proportions, kLargeValues},
    {descend},
    {leave_local_minimum, kSmallEnoughValues},
    {descend_thoroughly},
    {edit_at_random, kSmallEnoughValues / 2},
};

}  // namespace

Shrunk shrink(const Description& description, const std::string& input,
              const FirstFailing& first_failing, const ShrinkBudget& budget,
              const std::function<void(const std::string&)>& on_best) {
  Shrinking state(description, input, first_failing, budget);
  state.on_best = on_best;
  try {
    crop(state);
    for (const Stage& stage : kStages) {
      if (budget.keeps_large && state.size() > kLargeValues) break;
      if (state.size() > stage.above_values) stage.pass(state);
    }
  } catch (OutOfBudget) {
    return {state.best.text, state.tried.size(), true};
  }
  return {state.best.text, state.tried.size(), false};
}

std::size_t count_values(const Description& description, std::string_view input) {
  return Shrinking(description, std::string(input), {}, {}).size();
}

std::size_t count_values(std::string_view input) {
  std::size_t count = 0;
  while (!(input = trim(input)).empty()) {
    const std::string_view word(input.begin(), std::ranges::find_if(input, is_space));
    count += word.size() <= 24 && parse_number(word) ? 1 : word.size();
    input.remove_prefix(word.size());
  }
  return count;
}

}  // namespace judge::inputs
