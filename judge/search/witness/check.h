#pragma once
// A check finds a mistake in an output with no right answer at hand. Each has a file in this
// folder, and a row in witness.cpp.

#include "inputs/spec/description.h"
#include "model/output_rules.h"
#include "run/warm/warm.h"
#include "search/trial.h"

namespace judge {

struct Sample {
  std::string input;
  std::string answer;
};

/// What checks are made from. It outlives them.
struct Dossier {
  Warmed& solution;
  const inputs::Description* description = nullptr;
  OutputRules rules;
  Comparison comparison;
  std::vector<Sample> samples;  ///< Small ones.
  std::vector<Program> others;  ///< Other people's solutions.
  bool may_rebuild = true;

  /// Whether two right programs print the same.
  bool has_one_answer() const { return !rules.several_answers; }
  /// Nothing when the two outputs are alike. Otherwise such as "line 2: expected 3, got 4".
  std::optional<std::string> difference(std::string_view output, std::string_view answer) const;
  bool is_passed_by(Worker& worker, Warmed& program) const;
};

/// One run that ended well.
struct Hearing {
  Worker& worker;
  const Dossier& dossier;
  const std::string& input;
  const std::string& output;
  bool is_plain = false;  ///< Whether no program may run warm.
  /// Whether the check has objected before, and its input is being shrunk or confirmed.
  bool is_retrial = false;

  /// What `program` prints. Nothing when it fails. `errors` is given the start of its stderr.
  std::optional<std::string> ask(Warmed& program, std::string_view text,
                                 std::string* errors = nullptr) const;
};

/// Lanes use it at the same time.
struct Check {
  std::function<std::optional<Objection>(const Hearing&)> examine;
  /// For a check that can only suspect: whether the search so far gives reason to believe it.
  std::function<bool()> is_supported;
  std::string_view name;
};

// Each gives the checks of its kind that apply to the problem.
std::vector<Check> checks_of_modulus(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_words(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_count(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_tests(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_twin(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_others(Worker& worker, const Dossier& dossier);
std::vector<Check> checks_of_changes(Worker& worker, const Dossier& dossier);

}  // namespace judge
