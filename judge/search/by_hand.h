#pragma once

#include <map>

#include "model/search.h"

namespace judge {

/// Chooses the runs that a person should check when nothing else knows the answers. Many
/// mistakes show on one of a search's first few inputs, and those are very short.
class ByHand {
 public:
  /// Short runs come first, then those with an answer that few earlier ones have, then early ones.
  void offer(const std::string& input, const std::string& output,
             const std::optional<std::string>& expected = {});
  std::vector<ShortRun> chosen() const;

 private:
  /// Runs of about one length share the first number.
  using Rank = std::pair<std::uint64_t, std::uint64_t>;
  std::map<Rank, std::uint64_t> uses_;  ///< By length and kind of answer.
  std::multimap<Rank, ShortRun> best_;
};

}  // namespace judge
