// A best-first search, whose costs say how far a row is from what its passage says.

#include "inputs/describe/layout/following.h"

#include <algorithm>
#include <limits>
#include <map>

#include "base/lists.h"
#include "base/text.h"
#include "inputs/describe/layout/proposals.h"

namespace judge::describe {
namespace {

/// For a reading that is as good as the first, but less usual.
constexpr int kVariantCost = 2;
/// For a row whose shape comes from the examples.
constexpr int kShapeCost = 6;
/// For leaving out or overruling something that the statement seems to say.
constexpr int kDoubtCost = 30;
/// Keeps the search to tens of milliseconds. Real statements need under a hundred.
constexpr std::size_t kMostReadings = 2500;
constexpr std::size_t kMostDoubtfulItems = 4;
constexpr int kDeepestOpenBlocks = 3;

struct Reading {
  PartialLayout partial;
  std::size_t next = 0;     ///< The passage.
  bool has_opened = false;  ///< A block for that passage.
};

/// How a list is laid out.
enum class ListForm { ByCount, BySubscripts, ByPower, Joined, Single };

/// Text that was copied from a browser has 2n for 2^n.
Formula as_power(Formula count) {
  for (Formula& part : count.parts) part = as_power(std::move(part));
  if (count.is_call("*") && count.parts[0] == number(2)) count.text = "^";
  return count;
}

void describe_field(Layout& layout, FieldId id, const Item& item) {
  const bool is_list = item.last || layout.fields[id].array;
  const std::string name = is_list ? item.name.text : plain_name(item.name);
  Field& field = layout.fields[id];
  if (!item.name.text.empty()) field.name = layout.free_name(name);
  field.written = item.name.text;
  field.is_item = !item.name.parts.empty() && name == item.name.text;
  field.is_text = item.is_text;
  field.sentence = item.sentence;
  field.about = item.about;
}

/// `index` counts the lines, where they are repeated.
std::optional<Extent> extent_of(Layout& layout, const Item& item, ListForm how,
                                std::optional<FieldId> index) {
  if (item.last && (how == ListForm::BySubscripts || !item.count)) {
    const auto [first, last] = std::ranges::mismatch(item.name.parts, item.last->parts);
    if (first == item.name.parts.end() || last == item.last->parts.end()) return std::nullopt;
    return layout.extent_between(*first, *last, index);
  }
  const std::optional<Formula> count =
      item.count ? layout.with_fields(*item.count, index) : std::nullopt;
  if (!count) return std::nullopt;
  if (how == ListForm::ByPower && as_power(*count) == *count) return std::nullopt;
  Extent extent = layout.extent(how == ListForm::ByPower ? as_power(*count) : *count);
  const long double first = item.last ? evaluate(item.name.parts.back()).value_or(1) : 1;
  if (first == 0 || first == 2) extent.first = static_cast<long long>(first);
  return extent;
}

std::optional<Row> stated_line(Layout& layout, const std::vector<Item>& items, ListForm how,
                               std::optional<FieldId> index) {
  Row row;
  for (const Item& item : items) {
    Field field;
    if ((item.last || item.count) && how != ListForm::Single) {
      field.array = extent_of(layout, item, how, index);
      field.joined = how == ListForm::Joined;
      if (!field.array) return std::nullopt;
    }
    describe_field(layout, row.fields.emplace_back(layout.add(std::move(field))), item);
  }
  return row;
}

class Follower {
 public:
  Follower(const Passages& passages, const Phrasebook& phrases, std::span<const Example> examples)
      : passages_(passages), phrases_(phrases), examples_(examples) {}

  Followed run() {
    queue_.emplace(0, Reading{});
    while (!queue_.empty() && !result_.layout) {
      auto node = queue_.extract(queue_.begin());
      cost_ = node.key();
      expand(node.mapped());
    }
    result_.is_contradiction &= readings_ <= kMostReadings;
    return std::move(result_);
  }

 private:
  void push(Reading reading, int cost) {
    if (++readings_ <= kMostReadings) queue_.emplace(cost_ + cost, std::move(reading));
  }

  void expand(Reading& reading) {
    PartialLayout& partial = reading.partial;
    situation_ = {{},
                  partial.visible_fields(),
                  partial.unfinished > 0,
                  std::numeric_limits<int>::max(),
                  true};
    for (const Example& example : examples_) {
      Cursor& cursor = situation_.cursors.emplace_back(Cursor{&example});
      if (!read_rows(partial.layout, partial.layout.rows, cursor, partial.unfinished))
        return note_stuck(reading, cursor);
    }
    const bool is_over = reading.next == passages_.all.size();
    if (partial.unfinished > 0 && !partial.growing_rows().empty()) close_block(reading, is_over);
    if (is_over) return finish(reading);
    Passage passage = passages_.all[reading.next];
    // "The next t lines", or "each line", are the tests themselves.
    if (reading.has_opened && passage.is_repeated) {
      const Layout& layout = partial.layout;
      const auto count = passage.count ? layout.with_fields(*passage.count) : std::nullopt;
      if (partial.unfinished == 1 && (!passage.count || count == layout.rows.back().extent.count)) {
        passage.is_repeated = false;
        passage.count.reset();
        passage.kinds.clear();
      }
    }
    skip_blank_line(reading);
    const int cost = reading.has_opened ? 0 : open_blocks(reading, passage);
    if (cost < 0) return;
    cost_ += cost;
    reading.has_opened = false;
    ++reading.next;
    const bool is_firm = passage.is_firm();
    // Only a passage that names nothing can be a second telling of another one.
    if (passage.is_optional || (passage.sure_items().empty() && !passage.counts_tests))
      push(reading, passage.is_optional ? 0 : kDoubtCost);
    if (passage.is_optional) cost_ += kShapeCost;
    append(partial.layout.sentences, passage.sentences);
    propose_stated(reading, passage);
    if (!is_firm && !examples_.empty() && readings_ < kMostReadings)
      propose_shapes(reading, passage);
  }

  /// Statements seldom count the blank line that parts their tests.
  void skip_blank_line(const Reading& reading) {
    const auto is_blank = [](const Cursor& cursor) {
      return cursor.lines_left() > 0 && cursor.tokens().empty();
    };
    if (examples_.empty() || !std::ranges::all_of(situation_.cursors, is_blank)) return;
    Reading longer = reading;
    longer.partial.growing_rows().emplace_back();
    push(std::move(longer), 1);
  }

  void finish(Reading& reading) {
    Layout& layout = reading.partial.layout;
    if (reading.partial.unfinished > 0 || layout.values().empty()) return;
    const auto unread = std::ranges::find_if(situation_.cursors, &Cursor::lines_left);
    if (unread != situation_.cursors.end()) return note_stuck(reading, *unread);
    observe(layout, examples_);
    append(layout.sentences, passages_.framing_sentences);
    layout.is_stated = true;
    result_.layout = std::move(layout);
  }

  void note_stuck(const Reading& reading, const Cursor& cursor) {
    const auto progress = std::tuple(cursor.example, cursor.line, reading.next);
    if (reading.next == 0 || (result_.sentence && progress <= furthest_)) return;
    furthest_ = progress;
    result_.stuck = cursor;
    const std::span read(passages_.all.data(), reading.next);
    const Layout& layout = reading.partial.layout;
    result_.sentence =
        layout.fields.empty() ? read[0].sentences[0] : layout.fields[cursor.field].sentence;
    result_.is_contradiction = std::ranges::all_of(
        read, [](const Passage& passage) { return passage.is_optional || passage.is_firm(); });
  }

  // Blocks

  void open_block(Reading reading, std::optional<Formula> count, bool of_tests, int cost) {
    Layout& layout = reading.partial.layout;
    layout.has_tests |= of_tests && reading.partial.unfinished == 0;
    const Row block{.kind = Row::Kind::Repeat, .extent = layout.extent(std::move(count))};
    reading.partial.growing_rows().push_back(block);
    ++reading.partial.unfinished;
    reading.has_opened = true;
    push(std::move(reading), cost);
  }

  /// Returns the cost of going on without one, or -1 where the statement forbids that.
  int open_blocks(const Reading& reading, const Passage& passage) {
    const Layout& layout = reading.partial.layout;
    const bool of_tests = passage.opening == Passage::Opening::Tests;
    if (of_tests && counted_tests_ && layout.values().size() == 1) {
      open_block(reading, field_formula(layout.values()[0]), true, 0);
      return -1;
    }
    if (reading.partial.unfinished == kDeepestOpenBlocks) return 0;
    if (reading.partial.unfinished == 0 && (passages_.has_end || of_tests) && !examples_.empty())
      open_block(reading, std::nullopt, true,
                 passages_.has_end ? kVariantCost : kDoubtCost + kShapeCost);
    if (passage.opening == Passage::Opening::None) return 0;
    if (const auto rounds = passage.rounds ? layout.with_fields(*passage.rounds) : std::nullopt)
      open_block(reading, rounds, of_tests, 0);
    for (const FieldId id : situation_.visible) {
      if (layout.fields[id].is_value() && !layout.fields[id].array)
        open_block(reading, field_formula(id), of_tests,
                   layout.is_count(id) ? kDoubtCost : kVariantCost);
    }
    if (of_tests && layout.rows.empty()) {
      Reading counted = reading;
      Layout& longer = counted.partial.layout;
      const FieldId tests = longer.add({});
      if (passage.rounds && passage.rounds->kind == Formula::Kind::Name)
        describe_field(longer, tests, {*passage.rounds});
      longer.rows.push_back({.fields = {tests}});
      open_block(std::move(counted), field_formula(tests), true,
                 passage.rounds ? 0 : kShapeCost * 2);
    }
    return of_tests && layout.rows.empty() ? kShapeCost : kDoubtCost / 2;
  }

  void close_block(Reading reading, bool is_over) {
    PartialLayout& partial = reading.partial;
    --partial.unfinished;
    if (reading.has_opened || (partial.unfinished == 0 && partial.layout.has_tests && !is_over))
      return;
    if (!partial.growing_rows().back().extent.count &&
        has_closing_line(examples_, passages_.has_end)) {
      Reading closed = reading;
      const Row closing = closing_line(closed.partial.layout, examples_[0]);
      closed.partial.layout.rows.push_back(closing);
      push(std::move(closed), 0);
    }
    push(std::move(reading), is_over ? 1 : kVariantCost);
  }

  // Rows that the statement gives

  void push_rows(Reading reading, Layout layout, std::vector<Row> rows, int cost) {
    reading.partial.layout = std::move(layout);
    append(reading.partial.growing_rows(), std::move(rows));
    push(std::move(reading), cost);
  }

  /// The counts that the passage's lines may have: the stated one, or else each visible value.
  std::vector<Size> line_counts(const Layout& layout, const Passage& passage) const {
    if (const auto count = passage.count ? layout.with_fields(*passage.count) : std::nullopt)
      return as_power(*count) == *count
                 ? std::vector<Size>{{count, 0}}
                 : std::vector<Size>{{count, 0}, {as_power(*count), kVariantCost}};
    std::vector<Size> sizes;
    for (const FieldId id : situation_.visible) {
      if (layout.fields[id].is_value() && !layout.fields[id].array)
        sizes.push_back({field_formula(id), layout.is_count(id) ? kShapeCost : kVariantCost});
    }
    return sizes;
  }

  void propose_stated(const Reading& reading, const Passage& passage) {
    const Layout& start = reading.partial.layout;
    for (const Size& size :
         passage.is_repeated ? line_counts(start, passage) : std::vector<Size>{{}}) {
      for (const std::vector<LineKind>& kinds : passage.kinds)
        propose_kinds(reading, passage, kinds, size);
      std::vector<Item> items = passage.sure_items();
      for (std::size_t doubtful = 0; doubtful <= kMostDoubtfulItems; ++doubtful) {
        if (doubtful > 0) {
          const std::size_t before = items.size();
          items.clear();
          for (std::size_t room = doubtful; const Item& item : passage.items) {
            if (!item.is_sure && room == 0) continue;
            room -= item.is_sure ? 0 : 1;
            items.push_back(item);
          }
          if (items.size() == before) break;
        }
        if (!items.empty())
          propose_items(reading, passage, items, size,
                        size.cost + kVariantCost * static_cast<int>(doubtful));
      }
    }
  }

  void propose_items(const Reading& reading, const Passage& passage, const std::vector<Item>& items,
                     const Size& size, int cost) {
    const bool has_list =
        std::ranges::any_of(items, [](const Item& item) { return item.last || item.count; });
    // A name such as a_i on a line of its own is more often a list that is not counted.
    const bool may_be_list = !size.formula && items.size() == 1 && !has_list && !items[0].is_text &&
                             passage.widths.empty() && !items[0].name.parts.empty();
    using enum ListForm;
    std::optional<Formula> tried;
    for (const ListForm how : has_list ? std::vector{ByCount, BySubscripts, ByPower, Joined, Single}
                                       : std::vector{Single}) {
      Layout layout = reading.partial.layout;
      Row repeat{.kind = Row::Kind::Repeat};
      std::optional<Formula> count = size.formula;
      // "Then come n integers" may have a line for each.
      if (how == Single && has_list && !count && items.size() == 1) {
        const std::optional<Extent> extent = extent_of(layout, items[0], ByCount, {});
        Layout listed = layout;
        const std::optional<Row> one = stated_line(listed, items, how, {});
        if (extent)
          push_rows(reading, std::move(listed),
                    {{.kind = Row::Kind::Repeat, .extent = *extent, .body = {*one}}},
                    cost + kShapeCost);
      }
      if (count) repeat.extent = layout.extent(count);
      const std::optional<Row> row = stated_line(
          layout, items, how, count ? std::optional(repeat.extent.index) : std::nullopt);
      if (!row) continue;
      const std::optional<Extent>& array = layout.fields[row->fields.back()].array;
      if (array && std::exchange(tried, array->count) == array->count && how == BySubscripts)
        continue;
      if (items.size() == 1) layout.fields[row->fields[0]].about = passage.about + passage.more;
      const int extra = how == ByCount  ? 0
                        : how != Single ? kVariantCost
                        : may_be_list   ? kDoubtCost / 2
                        : !has_list     ? 0
                        : count         ? kShapeCost
                                        : kDoubtCost / 2;
      // "The next two lines hold s and t."
      if (count && evaluate(*count) == items.size() && items.size() > 1)
        push_rows(reading, layout,
                  transformed(row->fields, [](FieldId id) { return Row{.fields = {id}}; }),
                  cost + extra + 1);
      repeat.body = {*row};
      push_rows(reading, std::move(layout), {count ? repeat : *row}, cost + extra);
    }
  }

  void propose_kinds(const Reading& reading, const Passage& passage,
                     const std::vector<LineKind>& kinds, const Size& size) {
    Layout layout = reading.partial.layout;
    Row choice{.extent = layout.extent(size.formula)};
    layout.make_choice(choice);
    const std::vector<Item> head = passage.sure_items();
    if (!head.empty()) layout.fields[choice.tag].written = head[0].name.text;
    for (const LineKind& kind : kinds) {
      const FieldId first =
          layout.add({.type = Field::Type::Literal, .name = kind.tag, .sentence = kind.sentence});
      std::optional<Row> row = stated_line(layout, kind.items, ListForm::ByCount, {});
      if (!row) return;
      row->fields.insert(row->fields.begin(), first);
      for (const FieldId id : row->fields) layout.fields[id].tag = kind.tag;
      for (const Item& item : kind.items) layout.sentences.push_back(item.sentence);
      layout.sentences.push_back(kind.sentence);
      choice.body.push_back(std::move(*row));
    }
    push_rows(reading, std::move(layout), {choice}, size.cost + (head.size() > 1 ? 1 : -1));
  }

  // Rows whose shape comes from the examples

  void propose_shapes(const Reading& reading, const Passage& passage) {
    Layout trial = reading.partial.layout;
    const std::optional<Formula> count =
        passage.count ? trial.with_fields(*passage.count) : std::nullopt;
    const Proposal take = [&](std::vector<Row> rows, int /*price*/) {
      const bool is_repeat = rows[0].kind != Row::Kind::Line;
      if (passage.counts_tests && (is_repeat || rows[0].fields.size() != 1)) return;
      // A blank line is not what the passage speaks of.
      if ((is_repeat ? rows[0].body[0] : rows[0]).fields.empty()) return;
      Layout layout = trial;
      int cost = kShapeCost + cost_of_shape(layout, rows[0], passage) +
                 name_fields(layout, rows[0], passage);
      if (is_repeat && !count) cost += cost_of_count(reading.partial.layout, rows[0].extent.count);
      if (is_repeat && !passage.is_repeated)
        cost += kDoubtCost * (passage.sure_items().size() > 1 ? 3 : 1);
      if (!is_repeat && passage.is_repeated) cost += kDoubtCost / 2;
      if (is_repeat && !rows[0].extent.count && passages_.has_end) {
        cost -= kDoubtCost + (rows.size() > 1 ? kShapeCost : 0);
        layout.has_tests |= layout.rows.empty();
      }
      push_rows(reading, std::move(layout), std::move(rows), std::max(cost, 0));
    };
    const auto fits = [&](const Cursor& cursor) {
      return cursor.count(*count) && cursor.count(*count) <= cursor.lines_left();
    };
    if (count && std::ranges::all_of(situation_.cursors, fits))
      propose_repeats(trial, situation_, {count, 0}, 0, take);
    if (!count) propose_rows(trial, situation_, take);
  }

  /// A value that counts nothing yet is the likeliest count.
  static int cost_of_count(const Layout& layout, const std::optional<Formula>& count) {
    if (!count) return kDoubtCost + kShapeCost;
    if (count->kind != Formula::Kind::Field) return kDoubtCost / 2;
    const bool is_used =
        layout.is_count(count->id) || layout.fields[count->id].type == Field::Type::Index;
    return is_used ? kShapeCost + 1 : kVariantCost;
  }

  /// Three values on every line are more often three values than a list that happens to be so long.
  int cost_of_shape(const Layout& layout, const Row& row, const Passage& passage) const {
    if (row.kind == Row::Kind::Choice) {
      int cost = kShapeCost;
      for (const Row& kind : row.body)
        cost += layout.fields[kind.fields.back()].array ? kDoubtCost : kVariantCost;
      return cost + (phrases_.find("several kinds", passage.about + passage.more) != nullptr
                         ? 0
                         : kDoubtCost);
    }
    const std::vector<FieldId>& ids = row.kind == Row::Kind::Line ? row.fields : row.body[0].fields;
    const Field& last = layout.fields[ids.back()];
    const bool has_spaces = phrases_.find("spaced text", passage.about + passage.more) != nullptr;
    if (last.whole_line) return has_spaces ? 0 : kDoubtCost;
    const auto is_said = [&](const std::optional<Formula>& count) {
      return std::ranges::any_of(passage.widths,
                                 [&](long long width) { return count == number(width); });
    };
    if (!last.array)
      return is_said(number(std::ssize(ids))) || is_said(row.extent.count)
                 ? 0
                 : kVariantCost * static_cast<int>(ids.size());
    if (is_said(last.array->count)) return 1;
    const auto counts = [&](FieldId id) {
      return last.array->count && last.array->count->has_field(id);
    };
    if (ids.size() > 1) return std::ranges::any_of(ids, counts) ? kDoubtCost / 2 : 2 * kDoubtCost;
    Layout with_rows = layout;
    with_rows.fields[ids[0]].array.reset();
    with_rows.rows.push_back({.extent = row.extent});
    return cost_of_count(with_rows, last.array->count) +
           (row.kind == Row::Kind::Line ? -kVariantCost : kVariantCost);
  }

  /// Returns the cost of what the passage says otherwise.
  int name_fields(Layout& layout, const Row& row, const Passage& passage) const {
    std::vector<FieldId> ids = row.fields;
    for (const Row& line : row.body) append(ids, line.fields);
    std::erase_if(ids, [&](FieldId id) { return !layout.fields[id].is_value(); });
    // "The time and the cost" has words for each of two values.
    const std::string parted = phrases_.rewrite(
        "enumerations", passage.about.substr(0, phrases_.position("comments", passage.about)));
    const std::vector<std::string_view> pieces = split_lines(parted);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      Field& field = layout.fields[ids[i]];
      field.sentence = passage.sentences.back();
      field.about = ids.size() == 1               ? passage.about + passage.more
                    : pieces.size() == ids.size() ? std::string(pieces[i])
                                                  : passage.about;
    }
    const std::vector<Item> items = passage.sure_items();
    if (row.kind == Row::Kind::Choice) return items.size() > 1 ? kDoubtCost : 0;
    int cost = 0;
    // One name may stand for all the values of a line, as "the points p_i" does.
    if (items.size() != ids.size() && !items.empty())
      cost += kDoubtCost / 2 * std::abs(static_cast<int>(std::ssize(items) - std::ssize(ids)));
    const bool is_prefix = items.size() < ids.size() && layout.fields[ids.back()].array;
    for (std::size_t i = 0; i < items.size() && (items.size() == ids.size() || is_prefix); ++i) {
      const bool is_array = layout.fields[ids[i]].array.has_value();
      if (is_array && items[i].name.parts.empty() && !items[i].count) cost += kDoubtCost / 2;
      if (items[i].count || items[i].last) cost += kDoubtCost / 2;
      describe_field(layout, ids[i], items[i]);
      if (ids.size() == 1) layout.fields[ids[i]].about = passage.about + passage.more;
    }
    return cost;
  }

  const Passages& passages_;
  const Phrasebook& phrases_;
  std::span<const Example> examples_;
  std::multimap<int, Reading> queue_;
  std::size_t readings_ = 0;
  int cost_ = 0;         ///< Of the reading that is being expanded.
  Situation situation_;  ///< Where it stands.
  bool counted_tests_ = std::ranges::any_of(passages_.all, &Passage::counts_tests);
  std::tuple<const Example*, std::size_t, std::size_t> furthest_;
  Followed result_;
};

}  // namespace

Followed follow(const Passages& passages, const Phrasebook& phrases,
                std::span<const Example> examples) {
  if (std::ranges::all_of(passages.all, &Passage::is_optional) && !passages.has_end) return {};
  return Follower(passages, phrases, examples).run();
}

}  // namespace judge::describe
