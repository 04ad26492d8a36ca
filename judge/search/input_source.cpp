#include "search/input_source.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "inputs/spec/random.h"

namespace judge {
namespace {

/// So many inputs of the full size can be among the first seeds.
constexpr std::size_t kHabitualShapes = kFirstSeeds / 16;
/// Few mistakes that small inputs show need more runs than this.
constexpr std::int64_t kSeedsBeforeLarger = 1'024;

const inputs::Description& description_for(const InputSource& source, std::int64_t seed) {
  return source.habitual != nullptr && seed <= kFirstSeeds ? *source.habitual : source.description;
}

std::optional<std::string> make_full(const InputSource& source, const Origin& origin) {
  const std::int64_t shape = origin.start;
  if (source.is_larger(origin))
    return inputs::generate_full(*source.larger, shape - kFirstLargerShape, origin.room);
  std::optional<std::string> input;
  if (source.habitual != nullptr &&
      std::cmp_less(shape,
                    std::max(kHabitualShapes, inputs::count_full_shapes(source.description))))
    input = inputs::generate_full(*source.habitual, shape, origin.room);
  return input ? input : inputs::generate_full(source.description, shape, origin.room);
}

/// A changed sample also stands in where the constraints are too hard to meet by chance.
std::optional<std::string> make_from_seed(const InputSource& source, std::int64_t seed) {
  if (source.is_larger({seed}))
    return inputs::generate(*source.larger, seed, inputs::scale_of(seed), source.dictionary);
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
  if (origin.room > 0) text.append("/").append(std::to_string(origin.room));
  for (const std::int64_t edit : origin.edits) text.append("+").append(std::to_string(edit));
  return text;
}

std::optional<Origin> parse_origin(std::string_view text) {
  Origin origin{.full = text.starts_with("full")};
  if (origin.full) text.remove_prefix(4);
  const auto read = [&](std::size_t skipped, auto& number) {
    const auto [end, error] =
        std::from_chars(text.data() + skipped, text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc();
  };
  bool good = read(0, origin.start);
  if (good && origin.full && text.starts_with('/')) good = read(1, origin.room);
  while (good && text.starts_with('+')) good = read(1, origin.edits.emplace_back());
  return good && text.empty() ? std::optional(origin) : std::nullopt;
}

bool InputSource::is_for_mutation(std::int64_t seed) {
  // The first seeds are left to the bounds and the least inputs.
  return seed > 12 && seed % 3 == 0 && inputs::scale_of(seed) <= inputs::Scale::Small;
}

bool InputSource::reaches_larger(std::int64_t seed) const {
  return larger && seed > kSeedsBeforeLarger;
}

bool InputSource::is_larger(const Origin& origin) const {
  return origin.full ? larger && origin.start >= kFirstLargerShape
                     : reaches_larger(origin.start) &&
                           inputs::scale_of(origin.start) >= inputs::Scale::Medium;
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
      origin.full ? make_full(*this, origin) : make_from_seed(*this, origin.start);
  for (const std::int64_t seed : origin.edits) {
    if (input) input = edit(*input, seed);
  }
  return input;
}

std::optional<std::string> InputSource::edit(const std::string& input, std::int64_t seed) const {
  return inputs::mutate(description_for(*this, seed), input, seed, dictionary);
}

}  // namespace judge
