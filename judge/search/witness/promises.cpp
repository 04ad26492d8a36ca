// What the statement and the samples promise about the form of an output. A promise counts only
// if the samples' answers keep it, since it is read from prose.

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <set>

#include "base/text.h"
#include "inputs/validate/validate.h"
#include "search/witness/check.h"

namespace judge {
namespace {

/// What is wrong with one word of an output, if anything is.
using WordRule = std::function<std::optional<std::string>(const std::string&)>;

std::vector<Check> if_samples_keep(const Dossier& dossier, const WordRule& rule) {
  const auto first_fault = [rule](std::string_view output) -> std::optional<Objection> {
    for (const std::string& word : split_words(output)) {
      if (auto fault = rule(word)) return Objection{std::move(*fault)};
    }
    return std::nullopt;
  };
  const auto breaks = [&](const Sample& sample) { return first_fault(sample.answer).has_value(); };
  if (dossier.samples.empty() || std::ranges::any_of(dossier.samples, breaks)) return {};
  return {Check{[first_fault](const Hearing& hearing) { return first_fault(hearing.output); }}};
}

bool is_whole_number(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && std::ranges::all_of(word, is_digit);
}

/// The words of the samples' answers, and those that the Output section names.
std::set<std::string> known_words(const Dossier& dossier) {
  std::string all = join(dossier.rules.words, " ") + " " + join(dossier.rules.refusals, " ");
  for (const Sample& sample : dossier.samples) all += " " + sample.answer;
  const std::vector<std::string> words =
      split_words(dossier.comparison.ignore_case ? lowercase(all) : all);
  return {words.begin(), words.end()};
}

/// The numbers that the length of an output may equal, each by what it counts.
std::map<std::string, std::int64_t> counts_in(const inputs::Description& description,
                                              std::string_view input) {
  std::map<std::string, std::int64_t> counts{{"", 1}};
  const auto name_for = [](const inputs::Variable& kind, std::size_t symbol) {
    return fmt::format("the lines that start with {}", kind.symbols[symbol]);
  };
  std::set<inputs::Id> kinds;
  for (const inputs::Block& block : description.blocks) {
    for (const inputs::Node& node : block.body) {
      if (node.kind != inputs::Node::Kind::Choice) continue;
      kinds.insert(node.id);
      for (std::size_t symbol = 0; symbol < node.branches.size(); ++symbol)
        counts[name_for(description.variables[node.id], symbol)] = 0;
    }
  }
  const std::optional<inputs::Outline> outline = inputs::outline_of(description, input);
  if (!outline) return {};
  for (std::size_t i = 0; i < outline->values.size(); ++i) {
    const inputs::Variable& variable = description.variables[outline->variables[i]];
    if (kinds.contains(outline->variables[i]))
      ++counts[name_for(variable, outline->values[i])];
    else if (variable.is_count && variable.role == inputs::Role::Number)
      counts[variable.name] += outline->values[i];
  }
  return counts;
}

std::string shown_word(const std::string& word) { return printable_line(word.substr(0, 40)); }

}  // namespace

std::vector<Check> checks_of_modulus(Worker& /*worker*/, const Dossier& dossier) {
  if (!dossier.rules.modulus) return {};
  return if_samples_keep(dossier,
                         [modulus = *dossier.rules.modulus, known = known_words(dossier)](
                             const std::string& word) -> std::optional<std::string> {
                           std::int64_t value = -1;
                           std::from_chars(word.data(), word.data() + word.size(), value);
                           if (!is_whole_number(word) || (value >= 0 && value < modulus) ||
                               (word == "-1" && known.contains(word)))
                             return std::nullopt;
                           return fmt::format("it prints {}, but a value modulo {} lies in 0 to {}",
                                              shown_word(word), modulus, modulus - 1);
                         });
}

/// For a problem whose answers are whole numbers, or a few words that the statement names.
std::vector<Check> checks_of_words(Worker& /*worker*/, const Dossier& dossier) {
  const bool ignores_case = dossier.comparison.ignore_case;
  const auto spelt = [=](const std::string& word) { return ignores_case ? lowercase(word) : word; };
  std::set<std::string> named;
  for (const std::string& word : split_words(join(dossier.rules.words, " ")))
    named.insert(spelt(word));
  const bool has_reals =
      dossier.comparison.absolute_tolerance || dossier.comparison.relative_tolerance;
  // Answers that come from fractions may be whole only by chance.
  const bool reads_fractions =
      dossier.description == nullptr ||
      std::ranges::any_of(dossier.description->variables,
                          [](const auto& each) { return each.decimals > 0; });
  if (dossier.solution.plain().problem->statement.empty() || (reads_fractions && !has_reals))
    return {};
  return if_samples_keep(dossier, [=](const std::string& word) -> std::optional<std::string> {
    const bool is_number =
        has_reals ? parse_number(word) && is_digit(word.back()) : is_whole_number(word);
    if (is_number || named.contains(spelt(word))) return std::nullopt;
    return fmt::format("it prints \"{}\", which is no {} and no word that the statement names",
                       shown_word(word), has_reals ? "number" : "whole number");
  });
}

/// In every sample, the answer has one word, or as many as one of the input's counts.
std::vector<Check> checks_of_count(Worker& /*worker*/, const Dossier& dossier) {
  const bool is_stated = dossier.rules.one_answer != OutputRules::OneAnswer::Unknown;
  if (dossier.description == nullptr || dossier.samples.empty()) return {};
  // One sample with one or two words has as many as some count by chance.
  if (!is_stated && dossier.samples.size() == 1 &&
      split_words(dossier.samples[0].answer).size() < 3)
    return {};
  std::map<std::string, std::int64_t> rules =
      counts_in(*dossier.description, dossier.samples[0].input);
  for (const Sample& sample : dossier.samples) {
    auto counts = counts_in(*dossier.description, sample.input);
    const auto words = std::ssize(split_words(sample.answer));
    std::erase_if(rules, [&](const auto& rule) { return counts[rule.first] != words; });
  }
  if (rules.empty()) return {};
  Check check{[rules](const Hearing& hearing) -> std::optional<Objection> {
    auto counts = counts_in(*hearing.dossier.description, hearing.input);
    const auto words = std::ssize(split_words(hearing.output));
    const auto holds = [&](const auto& rule) { return counts[rule.first] == words; };
    // One word may say that there is no answer.
    const bool refuses = words == 1 && !hearing.dossier.rules.refusals.empty();
    if (counts.empty() || refuses || std::ranges::any_of(rules, holds)) return std::nullopt;
    const std::string& name = rules.begin()->first;
    return Objection{fmt::format(
        "it prints {}, but every sample's answer has {}", count_of(words, "word"),
        name.empty() ? "one" : fmt::format("as many as {}, which is {} here", name, counts[name]))};
  }};
  if (!is_stated) check.is_supported = [] { return true; };
  return {check};
}

}  // namespace judge
