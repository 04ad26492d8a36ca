#include "search/reduce.h"

#include <thread>

#include "inputs/generate/generate.h"
#include "inputs/test_examples.h"
#include "testing/catch.h"

namespace judge {
namespace {

Trial trial_with(Verdict verdict, std::string input) {
  return {verdict == Verdict::AC ? Trial::Outcome::Passed : Trial::Outcome::Failed,
          {.verdict = verdict},
          std::move(input)};
}

TEST_CASE("shrinking gives the same input after the same tries on any number of lanes") {
  const inputs::Description description = inputs::example(GENERATE("many-tests", "weighted-tree"));
  const std::string start =
      inputs::generate(description, GENERATE(1, 2, 3), inputs::Scale::Small).value();
  const Objective erratic = [](Lane, const std::string& input, const std::stop_token&) {
    return trial_with(hash(input).low % 4 == 0 ? Verdict::WA : Verdict::AC, input);
  };
  const auto on = [&](std::size_t lanes) {
    const Reduced reduced = reduce(description, erratic, trial_with(Verdict::WA, start), {lanes},
                                   {.tries = 60}, ignore_events);
    return std::pair(reduced.best.input, reduced.tries);
  };
  CHECK(on(1) == on(5));
}

TEST_CASE("shrinking keeps the way of failing") {
  const Objective objective = [](Lane, const std::string& input, const std::stop_token&) {
    return trial_with(inputs::numbers_in(input)[0] >= 10 ? Verdict::WA : Verdict::TLE, input);
  };
  const Reduced reduced = reduce(inputs::example("a-plus-b"), objective,
                                 trial_with(Verdict::WA, "500 70\n"), {3}, {}, ignore_events);
  CHECK(reduced.best.input == "10 0\n");
  CHECK(reduced.best.result.verdict == Verdict::WA);
}

TEST_CASE("at the deadline a trial is stopped, and what it then says does not count") {
  const Objective endless = [](Lane, const std::string& input, const std::stop_token& stop) {
    while (!stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return trial_with(Verdict::TLE, input);
  };
  const Reduced reduced =
      reduce(inputs::example("a-plus-b"), endless, trial_with(Verdict::TLE, "500 70\n"), {2},
             {.deadline = after(0.1)}, ignore_events);
  CHECK(reduced.best.input == "500 70\n");
  CHECK(reduced.out_of_budget);
}

}  // namespace
}  // namespace judge
