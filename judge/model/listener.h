#pragma once

#include <cstddef>
#include <string>

#include "model/results.h"

namespace judge {

/// How the engine tells of its progress. Calls come from any thread, one at a time.
class Listener {
 public:
  virtual ~Listener() = default;

  /// Something the user should know, such as an isolation layer that is missing.
  virtual void on_note(const std::string& /*text*/) {}
  virtual void on_start(std::size_t /*submissions*/, std::size_t /*cases*/) {}
  /// The build is over, well or badly. No case has been judged yet.
  virtual void on_built(const SubmissionResult& /*submission*/) {}
  /// Once for each case, in the submission's case order. Cases that are left out come as SKIP.
  virtual void on_case(const SubmissionResult& /*submission*/, const CaseResult& /*result*/) {}
  virtual void on_finished(const SubmissionResult& /*submission*/) {}
};

}  // namespace judge
