#include "inputs/describe/layout/passages.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>
#include <set>

#include "base/lists.h"
#include "base/text.h"

namespace judge::describe {
namespace {

using Opening = Passage::Opening;

/// Real statements have up to 15. The limits keep the time for any text short.
constexpr std::size_t kMostPassages = 40;
constexpr std::size_t kMostItems = 24;

/// A phrase of [lines].
struct Marker {
  std::string kind;
  std::optional<Formula> count;
};

void collect_names(const Formula& formula, Formulas& names) {
  if (formula.kind == Formula::Kind::Name) return names.push_back(formula);
  for (const Formula& part : formula.parts) collect_names(part, names);
}

/// "k, a_1, ..., a_k" names a value and a list.
std::vector<Item> items_named_by(const Formula& formula) {
  Formulas names;
  collect_names(formula, names);
  std::vector<Item> items;
  for (const Formula& name : names) {
    const auto same = std::ranges::find_if(items, [&](const Item& item) {
      return item.name.text == name.text && item.name.parts.empty() == name.parts.empty();
    });
    if (same == items.end() || !formula.has(Formula::Kind::Dots)) {
      items.push_back({name});
    } else if (!name.parts.empty()) {
      same->last = name;
    }
  }
  return items;
}

std::string key_of(const Item& item) {
  return item.last ? item.name.text + "[]" : plain_name(item.name);
}

/// "x" and "x_i" are two names, and so are "x_1" and "x_2".
std::string known_name(const Item& item) {
  const std::string plain = item.last ? item.name.text : plain_name(item.name);
  return plain == item.name.text && !item.name.parts.empty() ? plain + "[]" : plain;
}

bool has_item(const std::vector<Item>& items, const Item& wanted) {
  return std::ranges::any_of(items, [&](const Item& item) {
    return key_of(item) == key_of(wanted) || (item.last && item.name.text == wanted.name.text);
  });
}

/// Tags of one statement are all numbers, all words in lower case, or all something else.
int class_of(const std::string& tag) {
  return is_digit(tag[0]) ? 0 : std::islower(static_cast<unsigned char>(tag[0])) != 0 ? 1 : 2;
}

class PassageReader {
 public:
  explicit PassageReader(const Statement& statement)
      : statement_(statement), phrases_(statement.phrases) {}

  Passages read() {
    for (const Sentence& sentence : statement_.sentences) {
      if (sentence.section == Section::Input && all_.size() < kMostPassages) read(sentence);
    }
    forget_early_mentions();
    add_kinds();
    return std::move(result_);
  }

 private:
  void read(const Sentence& sentence) {
    sentence_ = &sentence;
    std::string text = sentence.skeleton;
    if (read_kinds_by_value(text) || (!sentence.kinds.empty() && note_kinds())) return;
    const std::map<std::size_t, Marker> markers = take_markers(text);
    // Each phrase for a line starts a passage. The first also has what stands before it.
    std::vector<std::size_t> starts;
    for (const auto& [at, marker] : markers) {
      if (marker.kind != "test" && marker.kind != "none") starts.push_back(at);
    }
    const bool is_guarantee =
        phrases_.find("guarantees", text) != nullptr || phrases_.find("asides", text) != nullptr;
    if (is_guarantee || starts.empty()) starts = {std::string::npos};
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const std::size_t begin = i == 0 ? 0 : starts[i];
      const std::size_t end = i + 1 < starts.size() ? starts[i + 1] : text.size();
      std::optional<Marker> test;
      for (const auto& [at, marker] : markers) {
        if (marker.kind == "test" && at >= begin && at < end && !is_guarantee) test = marker;
      }
      const std::string part = text.substr(begin, end - begin);
      if (!is_guarantee)
        read_part(part, markers.contains(starts[i]) ? markers.at(starts[i]) : Marker{}, test);
    }
    if (!markers.empty() && !is_guarantee &&
        (starts[0] != std::string::npos || phrases_.find("frames", text) != nullptr))
      result_.framing_sentences.push_back(sentence.number);
  }

  /// Fills their words in `text` with ~.
  std::map<std::size_t, Marker> take_markers(std::string& text) const {
    std::map<std::size_t, Marker> markers;
    for (const Phrase& row : phrases_["lines"]) {
      for (std::size_t from = 0; const auto match = next_match(row.regex(), text, from);) {
        Formulas counts;
        for (const re2::StringPiece& group : std::span(match->groups).subspan(1))
          append(counts, sentence_->formulas_in(group));
        Marker& marker = markers[match->begin] = {row.result};
        if (!counts.empty()) marker.count = counts.back();
        // "Line i + 1" is each of some lines, but "line n + 2" is the one after them.
        if (marker.kind == "each" && marker.count) {
          Formulas names;
          collect_names(*std::exchange(marker.count, {}), names);
          if (!names.empty() && known_.contains(names[0].text)) marker.kind = "line";
        }
        // "From line 2 to line n + 1".
        if (const auto first = counts.size() == 2 ? evaluate(counts[0]) : std::nullopt)
          marker.count = shifted(counts[1], 1 - static_cast<long long>(*first));
        from = match->end;
        text.replace(match->begin, from - match->begin, from - match->begin, '~');
      }
    }
    return markers;
  }

  void read_part(const std::string& text, const Marker& marker, const std::optional<Marker>& test) {
    if (marker.kind == "end") {
      result_.has_end = true;
      return;
    }
    Passage passage = content_of(text);
    passage.is_repeated = marker.kind == "lines" || marker.kind == "each";
    passage.count = marker.count;
    const std::vector<Item> sure = passage.sure_items();
    const bool counts = !has_tests_ && all_.size() < 2 && !passage.is_repeated && sure.size() < 2 &&
                        phrases_.find("test counts", text) != nullptr;
    const bool declares = phrases_.find("declarations", text) != nullptr;
    if (test && !has_tests_ && !counts) {
      opening_ = Opening::Tests;
      if (test->count) rounds_ = test->count;
    }
    if (marker.kind.empty()) {
      const bool has_content = !sure.empty() || !passage.widths.empty();
      if (!(declares || counts) || (test && !has_content && !counts)) return;
      // Its first sentence with a value may do without the word "line", and so may that of a test.
      passage.is_optional =
          !counts && (!has_content || (!all_.empty() && opening_ != Opening::Tests));
      if (passage.is_optional && !all_.empty()) extend(latest_line(), passage, false);
    } else if (marker.kind == "each" && !all_.empty() && opening_ == Opening::None) {
      Passage& last = latest_line();
      if (last.is_repeated || last.sure_items().empty() || last.sentences[0] == sentence_->number)
        return extend(last, passage, true);
    }
    passage.counts_tests = counts;
    add(std::move(passage), marker.kind == "first");
  }

  Passage& latest_line() {
    return *std::find_if(all_.rbegin(), all_.rend() - 1,
                         [](const Passage& each) { return !each.is_optional; });
  }

  void add(Passage passage, bool is_first) {
    passage.opening = opening_of(passage, is_first);
    // "Then q queries follow. The first line of each ...": the first passage only counts the block.
    while (!all_.empty() && !passage.is_optional && is_mere_heading(all_.back(), passage)) {
      const Passage& heading = all_.back();
      if (heading.count && !evaluate(*heading.count) && !rounds_) rounds_ = heading.count;
      passage.opening = std::max(passage.opening, heading.opening);
      if (heading.rounds) rounds_ = heading.rounds;
      append(result_.framing_sentences, heading.sentences);
      all_.pop_back();
    }
    if (all_.empty() && passage.opening == Opening::Block) passage.opening = Opening::None;
    if (passage.opening == Opening::Block && all_.back().counts_tests)
      passage.opening = Opening::Tests;
    if (passage.opening != Opening::None) passage.rounds = std::exchange(rounds_, {});
    has_tests_ |= passage.opening == Opening::Tests;
    if (!passage.is_optional) opening_ = passage.counts_tests ? Opening::Tests : Opening::None;
    for (const Item& item : passage.sure_items()) known_.insert(known_name(item));
    all_.push_back(std::move(passage));
  }

  Opening opening_of(const Passage& passage, bool is_first) const {
    if (passage.counts_tests || passage.is_optional) return Opening::None;
    return opening_ == Opening::None && is_first ? Opening::Block : opening_;
  }

  static bool is_mere_heading(const Passage& heading, const Passage& next) {
    if (!heading.sure_items().empty() || !heading.widths.empty() || heading.counts_tests)
      return false;
    if (heading.is_optional) return next.opening != Opening::None || next.counts_tests;
    return heading.is_repeated &&
           (next.opening != Opening::None || (!heading.count && next.is_repeated) ||
            (heading.opening == Opening::Tests && !heading.count));
  }

  void extend(Passage& passage, const Passage& more, bool is_sure) {
    for (Item item : more.items) {
      item.is_sure &= is_sure;
      std::erase_if(passage.items, [&](const Item& old) {
        return item.is_sure && (old.is_sure ? old.name.text.empty() && item.count == old.count
                                            : key_of(old) == key_of(item));
      });
      if (item.is_sure) known_.insert(known_name(item));
      if (!has_item(passage.items, item)) passage.items.push_back(std::move(item));
    }
    append(passage.widths, more.widths);
    passage.more += more.about;
    if (is_sure) append(passage.sentences, more.sentences);
  }

  // What a line holds

  std::string role_of(const std::string& text, const Slot& slot) const {
    const Phrase* role =
        phrases_.find("roles", text.substr(0, slot.begin) + "@this@" + text.substr(slot.end));
    return role == nullptr ? "" : role->result;
  }

  Passage content_of(const std::string& text) const {
    const std::string open = without_brackets(text);
    const std::size_t comment = phrases_.position("comments", open);
    Passage passage{.sentences = {sentence_->number}, .about = open};
    std::optional<Formula> count;
    std::size_t words_from = 0;
    for (const Slot& slot : slots_in(text)) {
      const Formula& formula = sentence_->formulas[slot.formula];
      const bool is_main = slot.begin < comment && open[slot.begin] == '@';
      const std::string role = open[slot.begin] == '@' ? role_of(open, slot) : "reference";
      const bool counts = role == "items" || role == "lines";
      if (role == "ordinal" || !contains("vnci", {&slot.kind, 1})) continue;
      if (counts && is_main && slot.kind == 'n')
        passage.widths.push_back(
            static_cast<long long>(std::clamp(evaluate(formula).value_or(0), 0.0L, 1e9L)));
      if (counts && is_main && (slot.kind == 'v' || !count) && slot.kind != 'c') count = formula;
      const bool is_arithmetic =
          formula.kind == Formula::Kind::Call && !formula.has(Formula::Kind::Dots);
      for (Item& item : is_arithmetic ? std::vector<Item>{} : items_named_by(formula)) {
        const bool is_new = !known_.contains(known_name(item)) &&
                            (item.name.parts.empty() || !known_.contains(item.name.text + "[]"));
        const bool is_announced = role == "value" || role == "string";
        const bool is_index = item.name.parts.empty() && contains("ij", item.name.text) &&
                              !open.substr(slot.end).starts_with(", @v") &&
                              !open.substr(0, slot.begin).ends_with("@, ");
        item.is_sure = is_main && !counts && (item.last || role != "reference") &&
                       (item.last || (is_announced && slot.kind == 'v') || (is_new && !is_index));
        if ((!item.is_sure && (!is_new || is_index)) || passage.items.size() == kMostItems)
          continue;
        if (item.is_sure) {
          std::erase_if(passage.items, [&](const Item& old) {
            const bool is_whole = item.last && old.name.text == item.name.text && !old.last;
            return is_whole || (!old.is_sure && key_of(old) == key_of(item));
          });
        }
        if (has_item(passage.items, item)) continue;
        item.is_text = role == "string";
        item.sentence = sentence_->number;
        item.about = open.substr(words_from, slot.begin - std::min(words_from, slot.begin));
        // "Two integers" counts the names that follow, and not the members of one of them.
        if (item.is_sure && count && !item.is_text && (item.last || !evaluate(*count)))
          item.count = std::exchange(count, {});
        if (item.is_sure) words_from = slot.end;
        passage.items.push_back(std::move(item));
      }
    }
    if (count && !evaluate(*count)) add_count(passage, *count);
    return passage;
  }

  /// A count that no name follows is that of the name before it, or of a list without a name.
  void add_count(Passage& passage, const Formula& count) const {
    const auto last = std::find_if(passage.items.rbegin(), passage.items.rend(),
                                   [](auto& item) { return item.is_sure; });
    if (last == passage.items.rend() || (!last->is_text && last->name.text == count.text)) {
      passage.items.push_back(
          {.count = count, .sentence = sentence_->number, .about = passage.about});
    } else if (!last->is_text && !last->count) {
      last->count = count;
    }
  }

  /// "The length of the array a" comes before the line that holds a.
  void forget_early_mentions() {
    std::set<std::string> later;
    for (Passage& passage : all_ | std::views::reverse) {
      for (const Item& item : passage.sure_items()) {
        if (!passage.is_optional) later.insert(item.name.text);
      }
      std::erase_if(passage.items, [&](const Item& item) {
        return !item.is_sure && later.contains(item.name.text);
      });
    }
  }

  // Lines of several kinds

  /// "If t = 1, two integers l and r follow." They may also stand in the next sentence.
  bool read_kinds_by_value(const std::string& text) {
    const bool waits = !by_value_.empty() && by_value_.back().items.empty() &&
                       by_value_.back().sentence + 1 == sentence_->number &&
                       phrases_.find("lines", text) == nullptr;
    std::vector<std::pair<std::size_t, std::string>> tags;
    const std::vector<Item> head = all_.empty() ? std::vector<Item>{} : all_.back().items;
    for (const Slot& slot : head.empty() ? std::vector<Slot>{} : slots_in(text)) {
      const Formula& chain = sentence_->formulas[slot.formula];
      if (chain.relations == std::vector<std::string>{"="} &&
          chain.parts[0].parts[0].text == head[0].name.text &&
          chain.parts[1].parts[0].parts.empty() && !chain.parts[1].parts[0].text.empty() &&
          phrases_.find("premises", text.substr(0, slot.begin)) != nullptr)
        tags.emplace_back(slot.end, chain.parts[1].parts[0].text);
    }
    if (tags.empty() && !waits) return false;
    if (tags.empty()) {
      by_value_.back().items = content_of(text).sure_items();
      return !by_value_.back().items.empty();
    }
    kinds_at_ = all_.size() - 1;
    for (std::size_t i = 0; i < tags.size(); ++i) {
      const std::size_t end = i + 1 < tags.size() ? tags[i + 1].first : text.size();
      std::vector<Item> items =
          content_of(text.substr(tags[i].first, end - tags[i].first)).sure_items();
      std::erase_if(items, [&](const Item& item) { return item.name.text == head[0].name.text; });
      by_value_.push_back({tags[i].second, std::move(items), sentence_->number});
    }
    // The first sentence on the lines may go on in this way.
    return phrases_.position("declarations", text) > tags[0].first;
  }

  /// Returns whether the sentence is about nothing else.
  bool note_kinds() {
    const bool starts_lines = phrases_.find("lines", sentence_->skeleton) != nullptr;
    if (!kinds_at_) kinds_at_ = all_.size() - (starts_lines || all_.empty() ? 0 : 1);
    return !starts_lines;
  }

  void add_kinds() {
    std::vector<std::vector<LineKind>> ways;
    for (const Section section : {Section::Input, Section::Legend}) {
      std::map<int, std::vector<LineKind>> classes;
      for (const Sentence& sentence : statement_.sentences) {
        for (const FormatLine& line :
             sentence.section == section ? sentence.kinds : std::vector<FormatLine>{}) {
          LineKind kind{
              line.atoms[0].text,
              items_named_by({Formula::Kind::List, "", {line.atoms.begin() + 1, line.atoms.end()}}),
              sentence.number};
          for (Item& item : kind.items) item.sentence = sentence.number;
          std::vector<LineKind>& kinds = classes[class_of(kind.tag)];
          if (std::ranges::count(kinds, kind.tag, &LineKind::tag) == 0)
            kinds.push_back(std::move(kind));
        }
      }
      for (auto& [tags, kinds] : classes) ways.push_back(std::move(kinds));
    }
    if (std::ranges::any_of(by_value_, [](const LineKind& kind) { return !kind.items.empty(); }))
      ways.push_back(by_value_);
    std::erase_if(ways, [](const auto& kinds) { return kinds.size() < 2; });
    // They belong to the last lines before them. Those in the story belong to the last lines of
    // all.
    for (std::size_t i = std::min(kinds_at_.value_or(all_.size()) + 1, all_.size()); i-- > 0;) {
      if (!all_[i].is_repeated) continue;
      all_[i].kinds = std::move(ways);
      return;
    }
  }

  const Statement& statement_;
  const Phrasebook& phrases_;
  const Sentence* sentence_ = nullptr;
  Passages result_;
  std::vector<Passage>& all_ = result_.all;
  std::set<std::string> known_;
  // For the next passage.
  Opening opening_ = Opening::None;
  std::optional<Formula> rounds_;
  bool has_tests_ = false;
  std::vector<LineKind> by_value_;
  std::optional<std::size_t> kinds_at_;
};

}  // namespace

std::vector<Item> Passage::sure_items() const { return filtered(items, &Item::is_sure); }

bool Passage::is_firm() const {
  const std::vector<Item> sure = sure_items();
  if (is_optional || !kinds.empty() || sure.empty() || (is_repeated && !count)) return false;
  const bool is_list = sure.size() == 1 && sure[0].last && sure[0].count;
  return is_list || counts_tests || widths == std::vector<long long>{std::ssize(sure)};
}

std::string plain_name(Formula name) {
  std::erase_if(name.parts, [](const Formula& part) {
    return part.kind == Formula::Kind::Name && contains("ijk", part.text);
  });
  return to_text(name);
}

Passages passages_of(const Statement& statement) { return PassageReader(statement).read(); }

}  // namespace judge::describe
