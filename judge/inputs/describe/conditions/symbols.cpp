// Reads what a sentence lists as the possible letters, words or numbers of a field.

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/conditions/stages.h"
#include "inputs/describe/conditions/subjects.h"

namespace judge::describe {
namespace {

using Symbols = std::vector<std::string>;

/// More letters than this are written as an alphabet, and not one by one.
constexpr std::size_t kMostListedLetters = 8;

void add_range(const std::string& first, const std::string& last, Symbols& symbols) {
  if (first.size() != 1 || last.size() != 1) return;
  for (int c = static_cast<unsigned char>(first[0]); c <= static_cast<unsigned char>(last[0]); ++c)
    symbols.emplace_back(1, static_cast<char>(c));
}

void collect_symbols(const Formula& formula, Symbols& symbols) {
  const Formulas& parts = formula.parts;
  if (formula.is_call("-")) return add_range(parts[0].text, parts[1].text, symbols);
  if (formula.is_call("negative")) return symbols.push_back(to_text(formula));
  if (parts.empty() && formula.kind != Formula::Kind::Dots) symbols.push_back(formula.text);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    collect_symbols(parts[i], symbols);
    if (parts[i].kind == Formula::Kind::Dots && i > 0 && i + 1 < parts.size()) {
      add_range(parts[i - 1].text, parts[i + 1].text, symbols);
    }
  }
}

bool allow_numbers(Sheet& sheet, FieldId id, const Symbols& symbols, const std::string& quote) {
  std::set<long long> values;
  Formula either = call("or", {});
  for (const std::string& symbol : symbols) {
    const std::optional<long long> value = whole_number(symbol);
    if (!value) return false;
    if (values.insert(*value).second)
      either.parts.push_back(form("$1 = $2", {field_formula(id), number(*value)}));
  }
  const long long least = *values.begin();
  const long long most = *values.rbegin();
  if (least == most) return sheet.add(either, quote);
  const bool has_gaps =
      static_cast<long double>(most) - least >= static_cast<long double>(values.size());
  return (!has_gaps || sheet.add(either, quote)) &&
         sheet.add(form("$1 <= $2 <= $3", {number(least), field_formula(id), number(most)}), quote);
}

bool allow_text(Sheet& sheet, FieldId id, Symbols symbols, bool may_be_long,
                const std::string& quote) {
  Field& field = sheet.layout.fields[id];
  const Field before = field;
  std::set<std::string> known;
  std::erase_if(symbols, [&](const std::string& symbol) { return !known.insert(symbol).second; });
  const std::string letters = join(symbols, "");
  if (!field.alphabet.empty()) return std::ranges::is_permutation(letters, field.alphabet);

  const bool are_letters = letters.size() == symbols.size();
  const bool is_one_letter =
      are_letters && !field.joined && !may_be_long && field.seen.longest <= 1;
  field.alphabet = letters + (field.whole_line ? " " : "");
  if (!are_letters || (is_one_letter && symbols.size() <= kMostListedLetters)) {
    field.type = Field::Type::Word;
    field.words = symbols;
  }
  if ((field.joined && !are_letters) || !sheet.holds()) {
    field = before;
    return false;
  }
  if (is_one_letter && field.type == Field::Type::String)
    sheet.add(form("$1 = 1", {sheet.measure(id)}), quote);
  return true;
}

/// As in `S_{1,1} and S_{H,W} are "."`.
std::optional<bool> fix_items(Sheet& sheet, const Parts& parts, const Symbols& symbols) {
  Translator translator(sheet.layout, &parts);
  if (parts.literals.subjects.empty()) return std::nullopt;
  const Formulas items = Translator::members(parts.literals.subjects[0]);
  const auto is_one_item = [&](const Formula& name) {
    const std::vector<FieldId> ids = translator.fields_of(name);
    return ids.size() == 1 && !translator.is_general(name) &&
           sheet.layout.fields[ids[0]].name == sheet.layout.fields[ids[0]].written;
  };
  if (!std::ranges::all_of(items, is_one_item) || symbols.size() != 1) return std::nullopt;
  return !parts.has_unread_words && std::ranges::all_of(items, [&](const Formula& name) {
    const std::optional<Formula> item = translator.term(name);
    return item && sheet.add(form("$1 = $2", {*item, literal(symbols[0])}), parts.sentence->quote);
  });
}

}  // namespace

bool read_digit_range(Sheet& sheet, const Formula& chain) {
  if (chain.relations != std::vector<std::string>{"<=", "<="}) return false;
  Symbols digits;
  add_range(to_text(chain.parts[0]), to_text(chain.parts[2]), digits);
  const std::vector<FieldId> ids = fields_in(chain.parts[1].parts, Translator(sheet.layout));
  return !digits.empty() && !ids.empty() && !chain.parts[1].has(Formula::Kind::Call) &&
         std::ranges::all_of(join(digits, ""), is_digit) &&
         std::ranges::all_of(ids, [&](FieldId id) {
           return sheet.layout.fields[id].type == Field::Type::String &&
                  allow_text(sheet, id, digits, true, "");
         });
}

void take_named_letters(Sheet& sheet, std::span<const Parts> sentences) {
  Symbols named;
  for (const Parts& parts : sentences)
    collect_symbols({Formula::Kind::List, "", parts.sentence->formulas}, named);
  for (const FieldId id : sheet.layout.values()) {
    const Field& field = sheet.layout.fields[id];
    const Symbols seen = transformed(field.seen.letters, [](char c) { return std::string(1, c); });
    const auto is_named = [&](const std::string& letter) {
      return std::ranges::count(named, letter) > 0;
    };
    if (field.type == Field::Type::String && field.alphabet.empty() && seen.size() > 1 &&
        seen.size() <= kMostListedLetters && std::ranges::all_of(seen, is_named))
      allow_text(sheet, id, seen, false, "");
  }
}

bool read_symbols(Sheet& sheet, const Parts& parts) {
  Symbols symbols;
  const Clause* leading = &parts.literals;
  bool may_be_long = false;
  bool lists_numbers = parts.is_strict && !parts.has_unread_words;
  for (const Clause& clause : parts.clauses) {
    may_be_long |= clause.result == "!string" || contains(clause.result, "$m") ||
                   contains(clause.result, "$l");
    if (!clause.result.starts_with("!letters") && clause.result != "!among") continue;
    if (leading->subjects.empty() || parts.literals.arguments.empty()) leading = &clause;
    lists_numbers |= clause.result == "!among" && !clause.is_hedged;
    for (const std::string& range : split_words(clause.result)) {
      if (range.size() == 3) add_range(range.substr(0, 1), range.substr(2), symbols);
    }
    for (const Formulas& group : clause.arguments)
      collect_symbols({Formula::Kind::List, "", group}, symbols);
  }
  for (const Formulas& group : parts.literals.arguments) {
    for (const Formula& literal : group) collect_symbols(literal, symbols);
  }
  // The first words of lines are in the layout already.
  const auto is_known = [&](const std::string& symbol) {
    return symbol.empty() || std::ranges::any_of(sheet.layout.fields, [&](const Field& field) {
             return field.type == Field::Type::Literal &&
                    split_words(symbol + " -")[0] == field.name;
           });
  };
  if (std::ranges::all_of(symbols, is_known) && leading == &parts.literals) return true;
  std::erase(symbols, "");
  if (symbols.empty()) return true;
  if (const std::optional<bool> fixed = fix_items(sheet, parts, symbols)) return *fixed;

  const FieldTest is_text = [&](FieldId id) { return !sheet.layout.fields[id].is_number(); };
  const FieldTest suits = [&](FieldId id) {
    return is_text(id) || (lists_numbers && sheet.layout.fields[id].type == Field::Type::Integer);
  };
  const Translator translator(sheet.layout, &parts, parts.tags.empty() ? "" : parts.tags[0]);
  std::vector<FieldId> ids =
      named_subjects(*leading, translator, may_be_long || !lists_numbers ? is_text : suits);
  const bool is_named = !ids.empty();
  if (!is_named) ids = fields_where(sheet.layout, is_text);
  if (!is_named && sheet.layout.is_stated)
    ids = unnamed_subjects(sheet.layout, *leading, parts, ids.empty() ? suits : is_text);
  if (ids.empty() && lists_numbers && !sheet.layout.is_stated) {
    ids = fields_where(sheet.layout,
                       [&](FieldId id) { return sheet.layout.fields[id].written.empty(); });
  }
  std::size_t taken = 0;
  for (const FieldId id : ids) {
    const std::string& quote = parts.sentence->quote;
    taken += (is_text(id) ? allow_text(sheet, id, symbols, may_be_long, quote)
                          : allow_numbers(sheet, id, symbols, quote))
                 ? 1
                 : 0;
  }
  return is_named ? taken == ids.size() : taken > 0;
}

}  // namespace judge::describe
