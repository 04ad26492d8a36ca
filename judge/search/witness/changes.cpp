// A change of the input is believed not to matter when it keeps nearly every answer of the program,
// or moves nearly every one in the same direction.

#include <fmt/format.h>

#include <array>
#include <map>
#include <mutex>

#include "base/hash.h"
#include "base/text.h"
#include "inputs/validate/validate.h"
#include "search/witness/check.h"
#include "search/witness/input_changes.h"

namespace judge {
namespace {

/// A change is believed when `least` telling inputs keep to it, and at most one in `rarity` does
/// not.
struct Proof {
  std::size_t least;
  std::size_t rarity;
};
constexpr Proof kProofs[] = {{60, 12}, {30, 4}, {60, 16}};  // By InputChange::Kind.
/// Fewer telling inputs say nothing.
constexpr std::size_t kFewTelling = 10;

enum Movement { kStays, kRises, kFalls, kDiffers };

/// That of the first word that differs. Nothing when -1 or a word may stand for "no answer", or a
/// value may be a remainder, which follows the true answer only while that is small.
std::optional<Movement> movement_between(const std::string& before, const std::string& after) {
  const std::vector<std::string> old_words = split_words(before);
  const std::vector<std::string> new_words = split_words(after);
  if (old_words.size() != new_words.size()) return kDiffers;
  const auto [from, to] = std::ranges::mismatch(old_words, new_words);
  if (from == old_words.end()) return kDiffers;
  const std::optional<double> old_value = parse_number(*from);
  const std::optional<double> new_value = parse_number(*to);
  if (!old_value && !new_value) return *from < *to ? kRises : kFalls;
  const auto is_plain = [](std::optional<double> value) {
    return value && value != -1 && value < 1e7;
  };
  if (!is_plain(old_value) || !is_plain(new_value) || old_value == new_value) return std::nullopt;
  return old_value < new_value ? kRises : kFalls;
}

/// What one change has done to the answers so far.
class Tally {
 public:
  struct Evidence {
    std::size_t keeping = 0;
    std::size_t breaking = 0;
    Movement exception = kDiffers;  ///< What breaks it.
  };

  explicit Tally(InputChange::Kind kind) : kind_(kind) {}

  void note(const std::string& output, Movement movement) {
    const std::scoped_lock lock(mutex_);
    ++counts_[movement];
    if (movement == kStays) commonest_ = std::max(commonest_, ++by_answer_[hash(output).low]);
  }
  Evidence evidence() {
    const std::scoped_lock lock(mutex_);
    // An answer that most inputs have stays the same after any change.
    if (kind_ != InputChange::Kind::Step) return {counts_[kStays] - commonest_, counts_[kDiffers]};
    const auto [fewer, more] = std::minmax(counts_[kRises], counts_[kFalls]);
    return {more, fewer + counts_[kDiffers], more == counts_[kRises] ? kFalls : kRises};
  }
  bool is_supported() {
    const Evidence known = evidence();
    return known.keeping >= proof().least && is_rare(known, 1);
  }
  bool is_refuted() {
    const Evidence known = evidence();
    return known.breaking >= kFewTelling && !is_rare(known, 2);
  }

 private:
  const Proof& proof() const { return kProofs[static_cast<int>(kind_)]; }
  bool is_rare(const Evidence& known, std::size_t leeway) const {
    return proof().rarity * known.breaking <= leeway * (known.keeping + known.breaking);
  }

  InputChange::Kind kind_;
  std::mutex mutex_;
  std::array<std::size_t, 4> counts_{};  ///< By Movement.
  std::size_t commonest_ = 0;
  std::map<std::uint64_t, std::size_t> by_answer_;
};

/// Nothing when the change does nothing, or gives an input that is not valid.
std::optional<std::string> changed_input(const inputs::Description& description,
                                         const inputs::Outline& outline, const InputChange& change,
                                         std::uint64_t seed) {
  inputs::Outline changed = outline;
  change.apply(changed, seed);
  if (changed.values == outline.values) return std::nullopt;
  std::optional<std::string> input = inputs::render(description, changed.values);
  // Rendering moves a value into its bounds, and that would be another change.
  const auto read_back = input ? inputs::outline_of(description, *input) : std::nullopt;
  return read_back && read_back->values == changed.values ? input : std::nullopt;
}

std::optional<Objection> examine_change(const Hearing& hearing, const InputChange& change,
                                        Tally& tally) {
  const inputs::Description& description = *hearing.dossier.description;
  if (hearing.input.size() > kSmallInputBytes || (!hearing.is_retrial && tally.is_refuted()))
    return std::nullopt;
  const std::optional<inputs::Outline> outline = inputs::outline_of(description, hearing.input);
  // A smaller input must not escape because of one unlucky draw.
  for (std::uint64_t way = 0; outline && way < (hearing.is_retrial ? 3 : 1); ++way) {
    const auto input = changed_input(description, *outline, change, hash(hearing.input).low + way);
    const auto output = input ? hearing.ask(hearing.dossier.solution, *input) : std::nullopt;
    if (!output) continue;
    const bool is_step = change.kind == InputChange::Kind::Step;
    const std::optional<Movement> movement = !hearing.dossier.difference(hearing.output, *output)
                                                 ? kStays
                                             : is_step ? movement_between(hearing.output, *output)
                                                       : kDiffers;
    if (movement && !hearing.is_retrial) tally.note(hearing.output, *movement);
    const Tally::Evidence known = tally.evidence();
    // The first few steps do not tell which direction is the exception.
    if (movement != known.exception || (is_step && known.keeping < kFewTelling)) continue;
    constexpr std::array kVerbs{"", "rises", "falls", "changes"};
    return Objection{
        .message = fmt::format("the answer {} when {}. On {} of {} inputs it {}, so one of these "
                               "two answers may be wrong.",
                               kVerbs[*movement], change.text, known.keeping,
                               known.keeping + known.breaking,
                               is_step ? kVerbs[kRises + kFalls - *movement] : "does not"),
        .other_label = "output",
        .other_output = *output,
        .other_input = input};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Check> checks_of_changes(Worker& /*worker*/, const Dossier& dossier) {
  if (dossier.description == nullptr || !dossier.has_one_answer()) return {};
  std::vector<Check> checks;
  for (const InputChange& change : changes_for(*dossier.description)) {
    const auto tally = std::make_shared<Tally>(change.kind);
    checks.push_back({[change, tally](const Hearing& hearing) {
                        return examine_change(hearing, change, *tally);
                      },
                      [tally] { return tally->is_supported(); }});
  }
  return checks;
}

}  // namespace judge
