#include "search/by_hand.h"

#include "base/lists.h"
#include "testing/catch.h"

namespace judge {

TEST_CASE("the runs to check by hand are short, distinct, and have each kind of answer") {
  ByHand runs;
  runs.offer(std::string(300, '9'), "Never");
  runs.offer(std::string(40, '9'), "Long");
  for (int value = 0; value < 40; ++value) runs.offer(std::to_string(value / 2), "No");
  runs.offer("77", "Yes");
  CHECK(transformed(runs.chosen(), &ShortRun::input) ==
        std::vector<std::string>{"0", "77", "1", "2", "3", "4", "5", "6"});
}

}  // namespace judge
