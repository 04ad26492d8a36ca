// A best-first search. A layout grows by one row at a time, proposed from the lines at which it
// stops in all examples. A block of several lines grows on its first round alone, and is tried on
// the other rounds when it is closed.

#include "inputs/describe/layout/search.h"

#include <algorithm>
#include <map>
#include <memory>

#include "base/lists.h"
#include "inputs/describe/layout/proposals.h"

namespace judge::describe {
namespace {

// Limits on the work, which keep a search to tens of milliseconds.
constexpr std::size_t kMostWork = 400'000;  // Lines read, over all layouts.
constexpr std::size_t kWorkPerLayout = 20;
constexpr std::size_t kFewestLayouts = 1000;
constexpr std::size_t kMostRowsInBlock = 10;
constexpr int kDeepestBlocks = 2;

/// Any lines can be read as one long test, with a value for each word.
constexpr int kCostliestTest = 200;
constexpr int kBlockCost = 13;
/// A block without a list of its own is more often two lists, one after the other.
constexpr int kFlatBlockCost = 15;
/// For a field that holds numbers and words alike.
constexpr int kMixedCost = 40;
/// For each item of a short array that never changes its length. It is more often single values.
constexpr int kSteadyItemCost = 10;
constexpr std::size_t kMostSteadyItems = 6;

/// What waits in the queue. Most steps are never taken, so each holds only what it adds.
struct Step {
  std::shared_ptr<const PartialLayout> from;
  std::vector<Field> fields;
  std::vector<Row> rows;
  int opened_blocks = 0;

  PartialLayout take() const {
    PartialLayout next = *from;
    append(next.layout.fields, fields);
    append(next.growing_rows(), rows);
    next.unfinished += opened_blocks;
    return next;
  }
};

/// A file that starts with its number of tests.
PartialLayout start_of_tests(bool is_stated) {
  Layout layout{.has_tests = is_stated};
  const FieldId tests = layout.add({});
  layout.rows = {{.fields = {tests}},
                 {.kind = Row::Kind::Repeat, .extent = layout.extent(field_formula(tests))}};
  return {std::move(layout), 1};
}

/// Whether the line before the cursor is a word whose length stands in `head`. Such a word is a
/// list.
bool ends_in_counted_text(const Row& head, const Cursor& cursor) {
  const Tokens& last = cursor.example->lines[cursor.line - 1];
  return last.size() == 1 && last[0].size() > 1 &&
         std::ranges::any_of(head.fields, [&](FieldId id) {
           return id < cursor.values.size() && cursor.values[id] == std::ssize(last[0]);
         });
}

/// A list that has a line to itself, after its count, is believed even so.
int cost_of_steady_array(const Layout& layout, FieldId id) {
  const std::optional<Extent>& array = layout.fields[id].array;
  if (!array || !array->count) return 0;
  const Seen& seen = layout.fields[array->index].seen;
  const std::vector<const Row*> path = layout.path_to(id);
  const bool stands_alone = path.back()->fields.size() == 1 && !evaluate(*array->count) &&
                            (path.size() == 1 || path.end()[-2]->body.size() > 1);
  if (stands_alone || seen.fewest_items < seen.most_items || seen.most_items > kMostSteadyItems)
    return 0;
  return kSteadyItemCost * static_cast<int>(seen.most_items);
}

/// Two or three rows in every example are more often lists of their own.
bool is_short_steady_grid(const Layout& layout, const Row& row) {
  if (!layout.is_grid(row)) return false;
  const Seen& seen = layout.fields[row.extent.index].seen;
  return seen.fewest_items == seen.most_items && seen.most_items <= 3;
}

class Searcher {
 public:
  explicit Searcher(std::span<const Example> examples) : examples_(examples) {
    result_.stuck.example = examples.data();
  }

  LayoutSearch run(bool has_tests) {
    if (has_tests) best_ = kCostliestTest;
    // One file of tests has few lines to rule out a layout, so wrong ones can use up all the work.
    if (has_tests || !search_from({}, 0))
      search_from(start_of_tests(has_tests), kValueCost + kBlockCost);
    return std::move(result_);
  }

 private:
  /// Returns whether it ended within the limit on work.
  bool search_from(PartialLayout start, int cost) {
    std::size_t lines = kWorkPerLayout;
    for (const Example& example : examples_) lines += example.lines.size();
    // A few large examples must not use up the work before a plain layout is found.
    const std::size_t most_layouts = std::max(kMostWork / lines, kFewestLayouts);
    queue_ = {{cost, Step{std::make_shared<PartialLayout>(std::move(start))}}};
    proposed_ = 0;
    while (!queue_.empty()) {
      if (proposed_ >= most_layouts) return false;
      auto next = queue_.extract(queue_.begin());
      if (next.key() > best_) break;
      expand(std::make_shared<PartialLayout>(next.mapped().take()), next.key());
    }
    return true;
  }

  std::optional<std::vector<Cursor>> read(const PartialLayout& partial) const {
    std::vector<Cursor> cursors;
    for (const Example& example : examples_) {
      Cursor& cursor = cursors.emplace_back(Cursor{&example});
      if (!read_rows(partial.layout, partial.layout.rows, cursor, partial.unfinished))
        return std::nullopt;
    }
    return cursors;
  }

  /// Whether `more` rows, after those that the cursors have read, end every example.
  static bool completes(const Layout& layout, const std::vector<Row>& more,
                        const std::vector<Cursor>& cursors) {
    return std::ranges::all_of(cursors, [&](Cursor cursor) {
      return read_rows(layout, more, cursor) && cursor.lines_left() == 0;
    });
  }

  void expand(const std::shared_ptr<PartialLayout>& from, int cost) {
    PartialLayout& partial = *from;
    const std::optional<std::vector<Cursor>> cursors = read(partial);
    if (!cursors) return;
    const auto unread = std::ranges::find_if(*cursors, &Cursor::lines_left);
    if (unread == cursors->end() && partial.unfinished == 0) return accept(partial.layout, cost);
    if (partial.unfinished == 0) note_progress(*cursors, *unread);
    if (partial.unfinished == 0 && partial.layout.has_tests) return;

    const std::vector<Row>& rows = partial.growing_rows();
    // A block of one line is proposed as a whole.
    if (partial.unfinished > 0 &&
        rows.size() > (partial.layout.has_tests && partial.unfinished == 1 ? 0U : 1U)) {
      const auto has_no_list = [&](const Row& row) {
        return row.kind == Row::Kind::Line &&
               (row.fields.empty() || !partial.layout.fields[row.fields.back()].array);
      };
      const auto ends_counted = [&](const Cursor& at) { return ends_in_counted_text(rows[0], at); };
      const bool is_flat =
          std::ranges::all_of(rows, has_no_list) && !std::ranges::all_of(*cursors, ends_counted);
      queue_.emplace(cost + (is_flat ? kFlatBlockCost : 0),
                     Step{.from = from, .opened_blocks = -1});
    }
    if (rows.size() == kMostRowsInBlock || (!rows.empty() && is_open_ended(rows.back()))) return;
    const Situation situation{*cursors, partial.visible_fields(), partial.unfinished > 0,
                              best_ - cost};
    Layout trial = partial.layout;
    const FieldId first_new = trial.fields.size();
    propose_rows(trial, situation, [&](std::vector<Row> more, int price) {
      ++proposed_;
      if (price > situation.budget) return;
      Step next{from, trial.fields_from(first_new), std::move(more)};
      // A layout that is complete is taken at once, so that it limits the rest of the search.
      if (partial.unfinished == 0 && completes(trial, next.rows, *cursors))
        return accept(next.take().layout, cost + price);
      queue_.emplace(cost + price, std::move(next));
    });
    if (partial.unfinished == kDeepestBlocks || (partial.unfinished > 0 && rows.empty())) return;
    for (const Size& count : block_sizes(partial.layout, situation)) {
      const Row block{.kind = Row::Kind::Repeat, .extent = trial.extent(count.formula)};
      queue_.emplace(cost + kBlockCost + count.cost,
                     Step{from, trial.fields_from(first_new), {block}, 1});
      trial.fields.pop_back();
    }
  }

  static bool is_open_ended(const Row& row) {
    return row.kind != Row::Kind::Line && !row.extent.count;
  }

  void note_progress(const std::vector<Cursor>& cursors, const Cursor& unread) {
    std::size_t progress = 0;
    for (const Cursor& cursor : cursors) progress += cursor.line;
    if (progress <= most_progress_) return;
    most_progress_ = progress;
    result_.stuck = unread;
  }

  void accept(Layout layout, int cost) {
    if (layout.rows.empty() || !observe(layout, examples_)) return;
    for (const Field& field : layout.fields) {
      const Seen& seen = field.seen;
      const bool mixed =
          seen.numbers > 0 && seen.numbers < seen.count && seen.digit_strings < seen.count;
      if (mixed && !field.whole_line) cost += kMixedCost;
    }
    for (FieldId id = 0; id < layout.fields.size(); ++id) cost += cost_of_steady_array(layout, id);
    for (const Row& row : layout.rows)
      if (examples_.size() > 1 && is_short_steady_grid(layout, row)) cost += kSteadyItemCost;
    if (cost < best_) result_.layout = std::move(layout);
    best_ = std::min(best_, cost);
  }

  std::span<const Example> examples_;
  std::multimap<int, Step> queue_;
  LayoutSearch result_;
  int best_ = 1'000'000;
  std::size_t proposed_ = 0;
  std::size_t most_progress_ = 0;
};

}  // namespace

LayoutSearch search_layouts(std::span<const Example> examples, bool has_tests) {
  return Searcher(examples).run(has_tests);
}

}  // namespace judge::describe
