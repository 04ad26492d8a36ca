#include "search/input_source.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "inputs/spec/random.h"

namespace judge {
namespace {

/// Nine in ten mistakes that a search finds show within this many runs.
constexpr std::int64_t kHabitualSeeds = 256;
/// So many inputs of the full size can be among them.
constexpr std::size_t kHabitualShapes = kHabitualSeeds / 16;

const inputs::Description& description_for(const InputSource& source, std::int64_t seed) {
  return source.habitual != nullptr && seed <= kHabitualSeeds ? *source.habitual
                                                              : source.description;
}

std::optional<std::string> make_full(const InputSource& source, std::int64_t shape) {
  std::optional<std::string> input;
  if (source.habitual != nullptr &&
      std::cmp_less(shape,
                    std::max(kHabitualShapes, inputs::count_full_shapes(source.description))))
    input = inputs::generate_full(*source.habitual, shape);
  return input ? input : inputs::generate_full(source.description, shape);
}

/// A changed sample also stands in where the constraints are too hard to meet by chance.
std::optional<std::string> make_from_seed(const InputSource& source, std::int64_t seed) {
  const inputs::Description& description = description_for(source, seed);
  inputs::Random random(seed);
  if (!InputSource::is_for_mutation(seed) || source.samples.empty() || !random.percent(70)) {
    std::optional<std::string> input =
        inputs::generate(description, seed, inputs::scale_of(seed), source.dictionary);
    if (input || source.samples.empty()) return input;
  }
  std::string input = source.samples[random.below(source.samples.size())];
  for (int left = random.one_of({0, 1, 1, 1, 1, 2, 2, 3, 5}); left > 0; --left)
    input = inputs::mutate(description, input, random.in({0, INT64_MAX}), source.dictionary)
                .value_or(input);
  return input;
}

}  // namespace

std::string to_text(const Origin& origin) {
  std::string text = (origin.full ? "full" : "") + std::to_string(origin.start);
  for (const std::int64_t edit : origin.edits) text.append("+").append(std::to_string(edit));
  return text;
}

std::optional<Origin> parse_origin(std::string_view text) {
  Origin origin{.full = text.starts_with("full")};
  if (origin.full) text.remove_prefix(4);
  for (std::int64_t* number = &origin.start;; number = &origin.edits.emplace_back()) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), *number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    if (text.empty()) return origin;
    if (text[0] != '+') return std::nullopt;
    text.remove_prefix(1);
  }
}

bool InputSource::is_for_mutation(std::int64_t seed) {
  // The first seeds are left to the bounds and the least inputs.
  return seed > 12 && seed % 3 == 0 && inputs::scale_of(seed) <= inputs::Scale::Small;
}

Origin InputSource::origin_of(std::int64_t seed) const {
  if (inputs::scale_of(seed) != inputs::Scale::Full) return {seed};
  // The first seeds of the full size go through its shapes.
  const auto shapes = static_cast<std::int64_t>(inputs::count_full_shapes(description));
  std::int64_t shape = 0;
  for (std::int64_t earlier = 1; earlier < seed && shape < shapes; ++earlier)
    shape += inputs::scale_of(earlier) == inputs::Scale::Full ? 1 : 0;
  return shape < shapes ? Origin{shape, /*full=*/true} : Origin{seed};
}

std::optional<std::string> InputSource::make(const Origin& origin) const {
  std::optional<std::string> input =
      origin.full ? make_full(*this, origin.start) : make_from_seed(*this, origin.start);
  for (const std::int64_t seed : origin.edits) {
    if (input) input = edit(*input, seed);
  }
  return input;
}

std::optional<std::string> InputSource::edit(const std::string& input, std::int64_t seed) const {
  return inputs::mutate(description_for(*this, seed), input, seed, dictionary);
}

}  // namespace judge
