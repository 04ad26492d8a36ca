#include "model/expectation.h"

namespace judge {

Expectation expectation_of_folder(std::string_view folder) {
  using enum Verdict;
  const auto at_least_once = [](Verdict verdict) {
    return Expectation{std::string(name_of(verdict)), {{.required = {verdict}}}, {verdict}};
  };
  if (folder == "wrong_answer") return at_least_once(WA);
  if (folder == "time_limit_exceeded") return at_least_once(TLE);
  if (folder == "memory_limit_exceeded") return at_least_once(MLE);
  if (folder == "run_time_error") return at_least_once(RE);
  if (folder == "brute_force") {
    return {"NOT_WA",
            {{.cases = "sample", .permitted = {AC}}, {.permitted = {AC, TLE, MLE, OLE, RE}}},
            {TLE, MLE, OLE}};
  }
  return {};
}

}  // namespace judge
