#include "inputs/describe/output/output.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/text.h"
#include "inputs/describe/text/markup.h"
#include "inputs/describe/text/phrasebook.h"

namespace judge::describe {
namespace {

/// Of each part. What follows is not read, so that the time has a limit.
constexpr std::size_t kMostBytesOfAPart = std::size_t{64} * 1024;

struct OutputParts {
  std::string output;  ///< The Output section.
  std::string rest;    ///< All other prose, with the headings.
  std::string hacks;
  std::vector<std::string> samples;
};

/// A page may name "standard output" above its story, and each sample has such a heading too. The
/// Output section is the last one with text that comes before the first sample.
OutputParts parts_for_output(const std::string& text, const Phrasebook& phrases) {
  OutputParts parts;
  std::string part = "legend";
  bool has_input = false;  // Before the Output section.
  bool in_hacks = false;
  for (const std::string_view written : split_lines(text)) {
    const std::string line(trim(written));
    const std::string lower = lowercase(line);
    if (const Phrase* heading = phrases.find("headings", lower)) {
      const bool past_output = has_input && !parts.output.empty();
      if (heading->result == "output" && !past_output)
        parts.rest += std::exchange(parts.output, "");
      part = heading->result;
      if (past_output && part == "input") part = "sample";
      if (past_output && part == "output") part = "other";
      if (part == "sample") parts.samples.emplace_back();
      parts.rest += line + '\n';
      in_hacks = false;
    } else if (part == "sample") {
      if (!line.empty() && line != "Copy") parts.samples.back() += line + '\n';
    } else if (!line.empty()) {
      if (part == "input" && !std::exchange(has_input, true))
        parts.rest += std::exchange(parts.output, "");
      if (!in_hacks && phrases.find("hacks", lower) != nullptr) {
        in_hacks = true;
        parts.hacks.clear();
      }
      (in_hacks ? parts.hacks : part == "output" ? parts.output : parts.rest) += line + '\n';
    }
  }
  return parts;
}

/// A line that stops within a sentence goes on in the next, as wrapped or copied text does.
std::vector<std::string> sentences_of_part(std::string text, const Phrasebook& phrases) {
  text.resize(std::min(text.size(), kMostBytesOfAPart));
  RE2::GlobalReplace(&text, compiled(R"(([^.:\n])\n([-−a-z(),.\d]))"), "\\1 \\2");
  text = phrases.rewrite("output spellings", std::move(text));
  RE2::GlobalReplace(&text, compiled(R"((\.)(?: +|([A-Z][a-z]))|(。))"), "\\1\\3\n\\2");
  std::vector<std::string> sentences;
  for (const std::string_view line : split_lines(text))
    sentences.push_back(join(split_words(line), " "));
  return sentences;
}

/// The row's result with its groups filled in; empty when it does not match.
std::string result_in(const Phrase& row, const std::string& sentence) {
  std::string result;
  RE2::Extract(sentence, row.regex(), row.result, &result);
  return result;
}

/// "10^-6", "1e-6" or "0.000001". An error of "10^6" has lost its sign.
double small_number(const std::string& text) {
  int exponent = 0;
  if (RE2::FullMatch(text, compiled(R"(10\^?-?(\d+))"), &exponent))
    return parse_number("1e-" + std::to_string(exponent)).value_or(0);
  return parse_number(text).value_or(0);
}

class OutputReader {
 public:
  explicit OutputReader(const Phrasebook& phrases) : phrases_(phrases) {}

  OutputRules read(OutputParts parts) {
    for (const std::string& written : sentences_of_part(parts.output, phrases_)) {
      const std::string sentence = lowercase(written);
      apply("anywhere", sentence, in_output_);
      apply("in output", sentence, in_output_);
      const bool asks = phrases_.find("asks", sentence) != nullptr;
      if (asks) {
        ++requests_;
        collect_words(written);
      }
      if (!collect_refusals(sentence) && asks && !contains(sentence, "`yes`"))
        look_for_optimum(sentence);
    }
    for (const std::string& sentence : sentences_of_part(parts.rest, phrases_))
      apply("anywhere", lowercase(sentence), elsewhere_);
    if (!rules_.tolerance) set_tolerance(last_decimal_, "absolute");
    rules_.interactive = says("interactive");
    rules_.ignore_case = says("case");
    rules_.has_tests = says("tests");
    rules_.several_answers = !rules_.interactive && allows_several();
    rules_.has_section = !parts.output.empty();
    if (rules_.interactive) rules_.hidden_input = phrases_.rewrite("hack spellings", parts.hacks);
    rules_.sample_inputs = std::move(parts.samples);
    return std::move(rules_);
  }

 private:
  using Signs = std::set<std::string>;

  bool says(const std::string& sign) const {
    return in_output_.contains(sign) || elsewhere_.contains(sign);
  }

  bool allows_several() const {
    if (in_output_.contains("several")) return true;
    // The story may leave a choice to its hero, while the output is one best value.
    if (requests_ == 1 && (in_output_.contains("settled") ||
                           (in_output_.contains("single") && rules_.starts_with_optimum)))
      return false;
    const bool is_one_value = rules_.one_answer == OutputRules::OneAnswer::ForEachQuery ||
                              (in_output_.contains("one") && rules_.starts_with_optimum &&
                               !in_output_.contains("construction"));
    if (elsewhere_.contains("several")) return !is_one_value;
    if (rules_.tolerance || says("unique")) return false;
    if (in_output_.contains("construction") && !rules_.refusals.empty()) return true;
    if (says("solvable") && !in_output_.contains("one") && !rules_.starts_with_optimum) return true;
    // A checker that neither a tolerance nor the letter case explains is there for several answers.
    return in_output_.contains("bounded") || (says("checked") && !rules_.ignore_case);
  }

  void apply(const std::string& section, const std::string& sentence, Signs& signs) {
    for (const Phrase& row : phrases_[section]) {
      const std::vector<std::string> result = split_words(result_in(row, sentence));
      if (result.empty()) continue;
      const std::string& kind = result.front();
      const std::string& value = result.back();
      signs.insert(kind);
      if (kind == "tolerance") set_tolerance(small_number(value), sentence);
      if (kind == "decimals") last_decimal_ = small_number("1e-" + value);
      if (kind == "modulus") rules_.modulus = std::stoll(value);
      if (kind == "one" && rules_.one_answer == OutputRules::OneAnswer::Unknown) {
        rules_.one_answer = value == "test" ? OutputRules::OneAnswer::ForEachTest
                                            : OutputRules::OneAnswer::ForEachQuery;
      }
    }
  }

  /// Of several, as for subtasks, the strictest counts.
  void set_tolerance(double tolerance, const std::string& sentence) {
    if (tolerance <= 0 || tolerance >= rules_.tolerance.value_or(1)) return;
    const Phrase* kind = phrases_.find("absolute only", sentence);
    rules_.tolerance = tolerance;
    rules_.tolerance_is_absolute = kind != nullptr && kind->result == "yes";
  }

  void collect_words(const std::string& sentence) {
    std::size_t at = 0;
    while (const auto match = next_match(phrases_["named words"][0].regex(), sentence, at)) {
      at = match->end;
      std::string word;
      for (const re2::StringPiece& group : std::span(match->groups).subspan(1))
        word.append(group.begin(), group.end());
      const auto is_same = [&](const std::string& known) {
        return lowercase(known) == lowercase(word);
      };
      if (std::ranges::none_of(rules_.words, is_same)) rules_.words.push_back(word);
    }
  }

  bool collect_refusals(const std::string& sentence) {
    if (phrases_.find("refusals", sentence) == nullptr) return false;
    bool found = false;
    for (const Phrase& row : phrases_["refusal words"]) {
      const std::string words = result_in(row, sentence);
      found |= !words.empty();
      if (!words.empty() && std::ranges::count(rules_.refusals, words) == 0)
        rules_.refusals.push_back(words);
    }
    return found;
  }

  /// Only the first sentence that asks for something tells what an answer starts with.
  void look_for_optimum(const std::string& sentence) {
    if (has_asked_) return;
    has_asked_ = true;
    rules_.starts_with_optimum = phrases_.find("optimum", sentence) != nullptr;
  }

  const Phrasebook& phrases_;
  OutputRules rules_;
  // The first words of the rows' results that were found.
  Signs in_output_;
  Signs elsewhere_;
  int requests_ = 0;  ///< The sentences of the Output section that ask for something.
  bool has_asked_ = false;
  double last_decimal_ = 0;  ///< 1e-6 for "at least 6 digits".
};

}  // namespace

OutputRules read_output_rules(std::string_view statement, const std::string& name) {
  const Phrasebook phrases(statement);
  return OutputReader(phrases).read(
      parts_for_output(without_markup(statement, name, phrases), phrases));
}

}  // namespace judge::describe
