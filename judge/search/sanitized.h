#pragma once

#include <mutex>

#include "run/diagnosis.h"

namespace judge {

/// A program's build with sanitizers, which is made on first use. Lanes use it at the same time.
class Sanitized {
 public:
  /// Sanitizers and the checked library make a run from five to a hundred times slower.
  static constexpr double kMostMs = 500;

  /// Null stands for a program that must not be built again.
  explicit Sanitized(const Contestant* program) : program_(program) {}

  /// Whether there is such a build.
  bool build(Worker& worker) {
    std::call_once(once_, [&] {
      if (program_ != nullptr) build_ = debug_build_of(worker, *program_);
      if (build_) build_->request.budget.cpu_ms = kMostMs;
    });
    return build_.has_value();
  }

  /// Its diagnosis: empty when it meets no fault, and nothing when there is no build.
  std::optional<std::string> fault(Worker& worker, const CaseData& data,
                                   const CaseResult& plain = {}) {
    return build(worker) ? std::optional(diagnose_run(worker, *build_, data, plain)) : std::nullopt;
  }

 private:
  const Contestant* program_;
  std::once_flag once_;
  std::optional<Contestant> build_;
};

}  // namespace judge
