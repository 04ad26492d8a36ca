#include "inputs/describe/describe.h"

#include <algorithm>
#include <ranges>

#include "base/error.h"
#include "base/stream.h"
#include "base/text.h"
#include "inputs/describe/conditions/stages.h"
#include "inputs/describe/layout/following.h"
#include "inputs/describe/layout/format_block.h"
#include "inputs/describe/layout/ranking.h"
#include "inputs/describe/layout/search.h"
#include "inputs/lookup/condition_table.h"
#include "inputs/validate/validate.h"

namespace judge::describe {
namespace {

/// Every guess is tried on every example, so the first draft uses only the smallest cases.
constexpr std::size_t kBytesOfFirstExamples = 16 * kKiB;
constexpr std::size_t kMostFirstExamples = 24;

/// Gives up the latest condition without which inputs can be made, if none can be made with it.
void keep_usable(Sheet& sheet) {
  if (sheet.generates()) return;
  const std::vector<Fact> facts = sheet.facts();
  for (const Fact& fact : std::views::reverse(facts)) {
    Sheet without = sheet;
    without.remove(fact.formula);
    if (!without.generates()) continue;
    if (!fact.quote.empty()) without.mark_unread(fact.quote);
    sheet = std::move(without);
    return;
  }
}

class Drafter {
 public:
  Drafter(const Statement& statement, DraftUse use)
      : statement_(statement),
        use_(use),
        passages_(passages_of(statement)),
        names_(names_in(statement, passages_)),
        sentences_(take_apart(statement)) {}

  Sheet draft(std::span<const Example> examples) const {
    for (Layout& layout : layouts_of_format(statement_)) {
      if (!observe(layout, examples)) continue;
      if (std::optional<Sheet> sheet = completed(std::move(layout), examples))
        return std::move(*sheet);
    }
    Followed followed = follow(passages_, statement_.phrases, examples);
    if (followed.layout) {
      if (std::optional<Sheet> sheet = completed(std::move(*followed.layout), examples))
        return std::move(*sheet);
    } else if (followed.is_contradiction) {
      throw UserError(
          "the statement and the cases disagree at line {} of {}: {}. The statement says: \"{}\" "
          "Correct one of them. If both are right, the judge has misread that sentence: write "
          "input.spec.",
          followed.stuck.line + 1, followed.stuck.example->name, excerpt(followed.stuck),
          printable_line(statement_.sentences[*followed.sentence].quote));
    }
    if (examples.empty()) {
      throw UserError(
          "there is no case to show the layout of the input. Add a sample, or paste the statement "
          "with its samples.");
    }
    const LayoutSearch found =
        search_layouts(examples, std::ranges::any_of(passages_.all, &Passage::counts_tests));
    if (!found.layout) explain(followed.sentence ? followed.stuck : found.stuck);
    std::optional<Sheet> sheet = completed(*found.layout, examples);
    if (!sheet) explain(first_strange_line(examples));
    if (followed.sentence) sheet->mark_unread(statement_.sentences[*followed.sentence].quote);
    return std::move(*sheet);
  }

 private:
  std::optional<Sheet> completed(Layout layout, std::span<const Example> examples) const {
    give_names(layout, names_);
    Sheet sheet(std::move(layout), examples);
    settle_types(sheet, sentences_, names_);
    if (!sheet.holds()) return std::nullopt;
    add_stated_facts(sheet, sentences_);
    complete_from_cases(sheet, use_);
    return sheet.holds() && sheet.parsed() ? std::optional(std::move(sheet)) : std::nullopt;
  }

  /// A layout fits, but the notation has no letters outside visible ASCII.
  static Cursor first_strange_line(std::span<const Example> examples) {
    const auto is_strange = [](char c) { return !is_space(c) && (c < ' ' || c > '~'); };
    for (const Example& example : examples) {
      const auto strange = std::ranges::find_if(example.text, is_strange);
      if (strange == example.text.end()) continue;
      return {&example, static_cast<std::size_t>(std::count(example.text.begin(), strange, '\n'))};
    }
    return {examples.data()};
  }

  static std::string excerpt(const Cursor& stuck) {
    constexpr std::size_t kLongestExcerpt = 60;
    const Tokens& tokens = stuck.tokens();
    if (tokens.empty()) return stuck.lines_left() > 0 ? "the line is blank" : "the input has ended";
    const std::string_view line(tokens[0].begin(), tokens.back().end());
    return '"' + printable_line(line.substr(0, kLongestExcerpt)) + '"';
  }

  [[noreturn]] static void explain(const Cursor& stuck) {
    throw UserError(
        "no layout reads all cases. It could not explain line {} of {}: {}. Correct that case, or "
        "write input.spec.",
        stuck.line + 1, stuck.example->name, excerpt(stuck));
  }

  const Statement& statement_;
  DraftUse use_;
  Passages passages_;
  Names names_;
  std::vector<Parts> sentences_;
};

}  // namespace

DescriptionSource draft_description(const NamedText& statement, std::vector<NamedText> cases,
                                    DraftUse use) {
  const Statement read = read_statement(statement.text, statement.name);
  const bool has_cases = !cases.empty();
  for (std::size_t i = 0; i < read.samples.size() && !has_cases; ++i) {
    cases.push_back({fmt::format("sample {} of {}", i + 1, statement.name), read.samples[i]});
  }
  // Its signs and words are lost, and so may be the heading of its samples.
  const bool is_utf8 = RE2::FullMatch(statement.text, compiled("(?s).*"));
  const std::string encoding = fmt::format(
      "{} is not in UTF-8, so a part of it cannot be read. Save it as UTF-8.", statement.name);
  if (!is_utf8 && cases.empty()) throw UserError("{}", encoding);
  rank_by(cases, [](const NamedText& one) { return one.text.size(); });
  std::vector<Example> examples;
  std::size_t bytes = 0;
  for (const NamedText& one : cases) {
    bytes += one.text.size();
    if (examples.empty() ||
        (bytes <= kBytesOfFirstExamples && examples.size() < kMostFirstExamples))
      examples.emplace_back(one.name, one.text);
  }

  const Drafter drafter(read, use);
  for (;;) {
    Sheet sheet = drafter.draft(examples);
    const inputs::Description description = *sheet.parsed();
    // The largest case that the draft refuses teaches the most.
    const auto refused = std::find_if(cases.rbegin(), cases.rend(), [&](const NamedText& one) {
      return inputs::validate(description, one.text).has_value();
    });
    if (refused != cases.rend()) {
      examples.emplace_back(refused->name, refused->text);
      continue;
    }
    keep_usable(sheet);
    if (!is_utf8) sheet.mark_unread(encoding);
    add_candidates(sheet, Confidence::Shown);
    if (use == DraftUse::Search && !sheet.is_exact()) add_candidates(sheet, Confidence::Habit);
    DescriptionSource source =
        sheet.source(use == DraftUse::Keep ? Confidence::Shown : Confidence::Likely);
    // The sheet has seen only some of the cases.
    inputs::ConditionTable candidates(source);
    for (const NamedText& one : cases) candidates = candidates.kept_by(one.text);
    source.conditions = candidates.conditions();
    return source;
  }
}

}  // namespace judge::describe
