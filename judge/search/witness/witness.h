#pragma once
// The program as its own witness: the checks that stand in for a reference.

#include "search/witness/check.h"

namespace judge {

/// With the problem's first small cases that have an answer, and what its statement says.
Dossier dossier_for(Worker& worker, Warmed& solution, const inputs::Description* description);

/// Safe to use from all lanes at once.
class Witness {
 public:
  /// With `only_form`, it has only the checks that look at the output and run nothing.
  Witness(Worker& worker, Dossier dossier, bool only_form = false);

  /// Makes a trial that passed Failed, if a check is certain that its output is wrong, or if the
  /// check that `manner` names objects at all. Other objections are noted in the trial.
  void examine(Worker& worker, Trial& trial, const Manner& manner) const;
  /// The first objection to `output`, even a mere suspicion.
  std::optional<Objection> objection_to(Worker& worker, const std::string& input,
                                        const std::string& output) const;
  const std::vector<Check>& checks() const { return checks_; }
  const Dossier& dossier() const { return dossier_; }

 private:
  Dossier dossier_;
  std::vector<Check> checks_;
};

}  // namespace judge
