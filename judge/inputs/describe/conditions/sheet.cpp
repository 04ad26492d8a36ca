#include "inputs/describe/conditions/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "inputs/generate/generate.h"
#include "inputs/validate/validate.h"

namespace judge::describe {
namespace {

/// Each line that is tried costs a reading of all examples. Real statements need under 100.
constexpr int kMostTries = 1000;
/// With so many different letters of one case in the examples, the others are taken to be allowed.
constexpr std::ptrdiff_t kLettersForWholeAlphabet = 6;
constexpr std::size_t kLongestQuote = 400;

std::string alphabet_text(std::set<char> letters) {
  const bool has_dash = letters.erase('-') > 0;
  std::string text;
  for (auto letter = letters.begin(); letter != letters.end();) {
    const char first = *letter;
    char last = first;
    for (++letter; letter != letters.end() && *letter == last + 1 && std::isalnum(last + 1) != 0;
         ++letter)
      ++last;
    for (char c = first; c < last && last - first < 3; ++c) text += c;
    if (last - first >= 3) text += {first, '-'};
    text += last;
  }
  // Text cannot hold both kinds of quote, but a range can.
  if (letters.contains('"') && letters.contains('\'')) {
    std::erase_if(text, [](char c) { return c >= '!' && c <= '('; });
    text += "!-(";
  }
  return to_text({Formula::Kind::Text, text + (has_dash ? "-" : "")});
}

std::set<char> guessed_alphabet(const Field& field) {
  std::set<char> letters = field.seen.letters;
  for (const auto& [first, last] : {std::pair('a', 'z'), {'A', 'Z'}}) {
    if (std::distance(letters.lower_bound(first), letters.upper_bound(last)) <
        kLettersForWholeAlphabet)
      continue;
    for (char c = first; c <= last; ++c) letters.insert(c);
  }
  if (field.whole_line) letters.insert(' ');
  return letters.empty() ? std::set{'a'} : letters;
}

bool has_bounds(const Field& field, Side side) {
  return field.is_number() ||
         (field.type == Field::Type::String && !field.joined && side == Side::Upper);
}

std::string stand_in(const Field& field, const std::string& measure, Side side) {
  constexpr int kDigitsOfInteger = 18;
  constexpr std::size_t kSpareDigits = 10'000;  // Few, because each trial writes them all out.
  const std::string far = field.type == Field::Type::BigInteger
                              ? fmt::format("10^{}", field.seen.longest + kSpareDigits)
                          : field.type == Field::Type::Real
                              ? fmt::format("9*10^{}", kDigitsOfInteger - field.seen.decimals)
                              : "9223372036854775807";
  return side == Side::Upper ? fmt::format("{} <= {}\n", measure, far)
                             : fmt::format("-{} <= {}\n", far, measure);
}

}  // namespace

Sheet::Sheet(Layout observed, std::span<const Example> examples)
    : layout(std::move(observed)), examples_(examples) {}

bool Sheet::add(const std::string& text, const std::string& quote) {
  if (std::ranges::count(facts_, text, &Fact::text) > 0) return true;
  facts_.push_back({text, quote});
  if (++tries_ <= kMostTries && !contains(text, "\n") && holds()) return true;
  facts_.pop_back();
  return false;
}

bool Sheet::guess(const std::string& text, std::initializer_list<FieldId> about) {
  if (!add(text, "")) return false;
  guessed_.insert(about);
  return true;
}

void Sheet::remove(const std::string& text) {
  std::erase_if(facts_, [&](const Fact& fact) { return fact.text == text; });
}

void Sheet::reverse_facts_from(std::size_t first) {
  std::reverse(facts_.begin() + static_cast<std::ptrdiff_t>(first), facts_.end());
}

bool Sheet::holds() const {
  const std::optional<inputs::Description> description = parsed();
  return description && std::ranges::none_of(examples_, [&](const Example& example) {
           return inputs::validate(*description, example.text).has_value();
         });
}

bool Sheet::generates() const {
  constexpr std::uint64_t kSeedsTried = 3;
  const std::optional<inputs::Description> description = parsed();
  for (std::uint64_t seed = 1; description && seed <= kSeedsTried; ++seed) {
    if (inputs::generate(*description, seed, inputs::Scale::Tiny)) return true;
  }
  return false;
}

std::string Sheet::measure(FieldId id) const {
  const Field& field = layout.fields[id];
  if (field.joined) return layout.text_of(*field.array->count);
  return field.type == Field::Type::String ? "len(" + field.name + ")" : field.name;
}

bool Sheet::lacks(FieldId id, Side side) const {
  return has_bounds(layout.fields[id], side) && !parsed({{id, side}});
}

bool Sheet::is_mentioned(FieldId id) const {
  const RE2& name = compiled(R"((?:^|[^"\w]))" + layout.fields[id].name + R"(\b)");
  return std::ranges::any_of(facts_,
                             [&](const Fact& fact) { return RE2::PartialMatch(fact.text, name); });
}

std::vector<std::string> Sheet::guessed() const {
  std::vector<std::string> names;
  for (const FieldId id : layout.values()) {
    if (guessed_.contains(id)) names.push_back(layout.fields[id].name);
  }
  return names;
}

void Sheet::mark_unread(const std::string& quote) {
  std::string shown = quote;
  if (shown.size() > kLongestQuote)
    shown = shown.substr(0, shown.rfind(' ', kLongestQuote)).substr(0, kLongestQuote) + " ...";
  shown = printable_line(shown);
  if (std::ranges::count(unread_, shown) == 0) unread_.push_back(shown);
}

std::string Sheet::type_of(const Field& field) const {
  switch (field.type) {
    case Field::Type::BigInteger:
      return field.name + " is a big integer";
    case Field::Type::Real:
      return fmt::format("{} is a real with {} decimals", field.name, field.seen.decimals);
    case Field::Type::String:
      return fmt::format("{} is {} of {}", field.name, field.joined ? "made" : "a string",
                         alphabet_text(field.alphabet.empty() ? guessed_alphabet(field)
                                                              : std::set(field.alphabet.begin(),
                                                                         field.alphabet.end())));
    case Field::Type::Word: {
      Formula words{Formula::Kind::List};
      for (const std::string& word : field.words)
        words.parts.push_back({Formula::Kind::Text, word});
      return field.name + " is one of " + to_text(words);
    }
    default:
      return "";
  }
}

std::optional<inputs::Description> Sheet::parsed(const Sides& without_stand_in) const {
  std::string text = layout.text();
  for (const Fact& fact : facts_) text += fact.text + "\n";
  for (const FieldId id : layout.values()) {
    const Field& field = layout.fields[id];
    text += type_of(field) + "\n";
    for (const Side side : {Side::Lower, Side::Upper}) {
      if (has_bounds(field, side) && !bounded_.contains({id, side}) &&
          !without_stand_in.contains({id, side})) {
        text += stand_in(field, measure(id), side);
      }
    }
  }
  try {
    return inputs::parse_description(text, "draft");
  } catch (const UserError&) {
    return std::nullopt;
  }
}

std::string Sheet::text() const {
  constexpr std::size_t kMostQuoted = 40;
  std::string stated;
  std::string guesses;
  for (const FieldId id : layout.values()) {
    const Field& field = layout.fields[id];
    const bool is_guess = !field.is_number() && field.alphabet.empty();
    if (const std::string type = type_of(field); !type.empty())
      (is_guess ? guesses : stated) += type + "\n";
  }
  for (const Fact& fact : facts_) (fact.quote.empty() ? guesses : stated) += fact.text + "\n";

  std::string text = layout.text();
  if (!stated.empty()) text += "\n" + stated;
  if (!guessed_.empty())
    text += fmt::format("\n# Guessed from the cases: {}\n{}", join(guessed(), ", "), guesses);
  if (!unread_.empty()) text += "\n";
  for (std::size_t i = 0; i < std::min(unread_.size(), kMostQuoted); ++i)
    text += "# Not read: " + unread_[i] + "\n";
  if (unread_.size() > kMostQuoted)
    text += fmt::format("# Not read: {} more.\n", unread_.size() - kMostQuoted);
  return text;
}

}  // namespace judge::describe
