#pragma once
// The consumer of the stream that looks for a failure. It starts no process.

#include <map>

#include "search/by_hand.h"
#include "search/stream.h"

namespace judge {

struct SweepOptions {
  InputStream::Options stream;
  // With neither, it ends only when no new input comes.
  std::optional<std::size_t> runs;
  std::optional<double> seconds;

  bool has_reference = true;
  /// Whether an input is taken as forbidden when the reference breaks a limit on it.
  bool needs_answer = false;
  bool can_shrink = true;
};

/// Runs in which the solution was not tried, for one kind of reason.
struct Untried {
  std::size_t count = 0;
  std::string first;  ///< The first one's seed and reason.
};

struct Swept {
  std::size_t runs = 0;  ///< Those that were made.
  Untried invalid;
  Untried unanswered;
  SearchCoverage coverage;
  // Of the inputs that passed.
  TriedInput slowest;
  TriedInput most_memory;
  std::map<const Check*, TriedInput> suspected;  ///< The smallest, for each check.
  ByHand by_hand;
  std::size_t answers = 0;
  std::optional<std::string> only_answer;  ///< If all were the same.
};

class Sweep {
 public:
  Sweep(SweepOptions options, const Listener& listener);

  /// The lowest failing run. Some findings are kept back for a while, to look for a better one: a
  /// large input that breaks a limit, an input that the reference could not answer, a fault that
  /// only the sanitizers see, and an input that cannot be shrunk. A further call starts again at
  /// the first of them.
  std::optional<TriedInput> find();

  Swept& swept() { return swept_; }
  std::vector<SourceUse> uses() const { return stream_.uses(); }
  /// Infinite when the sweep has no `seconds`.
  double seconds_left() const { return deadline_ - options_.stream.clock(); }

 private:
  InputStream::Options stream_options();
  void run(Portion portion, const std::function<bool(TriedInput)>& on_failure);
  bool count(TriedInput tried);

  SweepOptions options_;
  const Listener& listener_;
  double deadline_;
  bool may_fail_alone_ = true;
  bool sanitizes_ = true;
  InputStream stream_;
  Swept swept_;
};

}  // namespace judge
