#include "authoring/strengthen/strengthen.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <set>

#include "authoring/strengthen/proposal.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "search/stress.h"

namespace judge {
namespace {

/// The share of the budget that may have passed at the end of each step. The rest is for shrinking.
constexpr double kBruteForceEnd = 0.1;
constexpr double kQuickInputsEnd = 0.25;
constexpr double kFullInputsEnd = 0.35;
constexpr double kClimbEnd = 0.45;
constexpr double kProgramsEnd = 0.65;
constexpr double kQuickMutantsEnd = 0.75;
constexpr double kCostlyMutantsEnd = 0.82;
constexpr double kStoredCasesEnd = 0.9;

/// The share that one run of every mutant may take.
constexpr double kFirstRunsShare = 0.2;

/// The runs that one second of the budget is taken to hold, even on a small machine.
constexpr double kCompiledRunsPerSecond = 1000;
constexpr double kWarmRunsPerSecond = 300;
/// About this share of the mutants passes nearly all inputs, and so takes nearly all the runs.
constexpr double kSurvivingShare = 0.2;
constexpr double kLeastSurvivors = 10;
constexpr std::size_t kFewestInputs = 60;
constexpr std::size_t kMostInputs = 100'000;

/// A suspect is open until a new input exposes it.
enum : unsigned { kOpenProgram = 1, kExposedProgram = 2, kOpenMutant = 4, kExposedMutant = 8 };

ProbeList those_of(const auto& probes, bool quick) {
  ProbeList list;
  for (const Probe& probe : probes) {
    if (probe.is_quick == quick) list.push_back(&probe);
  }
  return list;
}

class Strengthening {
 public:
  Strengthening(Engine& engine, const Problem& problem, const inputs::Description& description,
                const StrengthenOptions& options, Intake& intake, const Listener& listener)
      : engine_(engine),
        problem_(problem),
        description_(description),
        options_(options),
        intake_(intake),
        listener_(listener),
        reference_([&] {
          listener(event::Progress{"compiling…"});
          Worker worker(engine);
          return build_reference(worker, problem, options.reference);
        }()),
        prober_(engine, reference_, description, intake) {}

  Strength run() && {
    result_.reference = options_.reference.path;
    add_mutants();
    add_programs();
    try_stored(those(kOpenProgram), false);
    try_stored(those(kOpenMutant), true);

    start_ = Clock::now();
    if (disagrees_with_brute_force()) return std::move(result_);
    make_probes();
    attack_programs();
    attack_mutants();

    Proposal proposal(engine_, prober_, probes_, description_, listener_);
    proposal.expose(those(kExposedProgram | kExposedMutant), until(1));
    proposal.complete(reference_.limits);
    const std::vector<NewCase> admitted = proposal.admit(intake_, reference_, result_.warnings);
    report(proposal);
    for (std::size_t i = 0; i < admitted.size() && options_.saves; ++i) {
      ProposedCase& added = result_.cases[i];
      added.saved_as = transformed(
          intake_.store(admitted[i], std::string(kStrengthenedPrefix) + added.label), &Case::name);
    }
    return std::move(result_);
  }

 private:
  Clock::time_point until(double share) const {
    return after(share * options_.budget_seconds - seconds_since(start_));
  }

  /// Among those that no stored case is known to catch.
  SuspectList those(unsigned kinds) {
    SuspectList list;
    for (Suspect& suspect : suspects_) {
      const bool is_open = suspect.exposed_by == nullptr;
      const unsigned kind = suspect.is_mutant() ? (is_open ? kOpenMutant : kExposedMutant)
                                                : (is_open ? kOpenProgram : kExposedProgram);
      if (!suspect.is_caught && (kind & kinds) != 0) list.push_back(&suspect);
    }
    return list;
  }

  void try_on(const SuspectList& suspects, const ProbeList& probes, Clock::time_point deadline,
              const std::string& activity) {
    is_cut_short_ |= !try_suspects(engine_, suspects, probes, deadline, activity, listener_);
  }

  void try_stored(const SuspectList& suspects, bool only_quick) {
    const std::string activity = "running the stored cases";
    try_on(suspects, those_of(prober_.stored(), true), Clock::time_point::max(), activity);
    if (only_quick) return;
    try_on(filtered(suspects, std::not_fn(&Suspect::is_caught)), those_of(prober_.stored(), false),
           Clock::time_point::max(), activity);
  }

  void add_mutants() {
    const auto works = [&](Worker& worker, const Contestant& program) {
      return prober_.stored().empty() ||
             !is_failure(
                 run_case(worker, program, prober_.stored()[0].data(worker, problem_)).verdict);
    };
    mutants_ = build_mutants(engine_, reference_, works, result_.warnings);
    const std::size_t step = mutant_step();
    for (std::size_t i = 0; i < mutants_.size(); i += step) {
      suspects_.push_back({&mutants_[i]});
    }
    if (suspects_.size() < mutants_.size()) {
      result_.warnings.push_back(fmt::format(
          "the reference takes {:.0f} ms on its quickest case, so only {} of its {} mutants are "
          "tried. A longer --budget allows more.",
          prober_.least_ms(), suspects_.size(), mutants_.size()));
    }
  }

  /// Of a slow reference, one mutant in this many is tried. It is a power of two, so that noise in
  /// the time seldom changes it.
  std::size_t mutant_step() const {
    if (!prober_.is_slow()) return 1;
    const double seconds = static_cast<double>(mutants_.size()) * prober_.least_ms() / 1000;
    const double allowed = kFirstRunsShare * options_.budget_seconds;
    return std::bit_ceil(static_cast<std::size_t>(
        std::min(std::ceil(seconds / allowed), static_cast<double>(mutants_.size()))));
  }

  void add_programs() {
    programs_.resize(options_.programs.size());
    std::vector<std::string> errors(programs_.size());
    engine_.for_each(programs_.size(), [&](Worker& worker, std::size_t i) {
      if (auto built =
              try_to_build(worker, problem_, options_.programs[i], options_.programs, &errors[i]))
        programs_[i] = std::make_unique<Warmed>(worker, *built);
    });
    for (std::size_t i = 0; i < programs_.size(); ++i) {
      if (programs_[i]) {
        suspects_.push_back({.program = programs_[i].get()});
      } else {
        result_.warnings.push_back(
            fmt::format("{} is not attacked: {}", from_here(options_.programs[i].path), errors[i]));
      }
    }
  }

  std::size_t input_count() const {
    const bool is_compiled = reference_.build.language->is_c_family();
    const double runs =
        options_.budget_seconds * (is_compiled ? kCompiledRunsPerSecond : kWarmRunsPerSecond);
    const double survivors =
        std::max(kLeastSurvivors, kSurvivingShare * static_cast<double>(mutants_.size()));
    return std::clamp(static_cast<std::size_t>(runs / survivors), kFewestInputs, kMostInputs);
  }

  /// With `runs` it can be repeated. Without, it climbs to the input that is slowest for
  /// `solution`.
  SearchResult search(const Contestant& solution, const Contestant& answering, double seconds,
                      std::optional<std::size_t> runs = {}) const {
    return stress(engine_, {solution, &answering},
                  {.description = description_,
                   .seed = options_.seed,
                   .runs = runs,
                   .budget_seconds = seconds,
                   .diagnose = false,
                   .stores = true},
                  listener_);
  }

  bool disagrees_with_brute_force() {
    if (!options_.brute_force || !is_batch(problem_)) return false;
    const Contestant brute_force = [&] {
      Worker worker(engine_);
      return build_reference(worker, problem_, *options_.brute_force);
    }();
    start_ = Clock::now();
    try {
      Contestant tested = reference_;
      tested.role = Role::Solution;
      result_.disagreement =
          search(tested, brute_force, kBruteForceEnd * options_.budget_seconds, input_count());
    } catch (const UserError& error) {
      result_.warnings.push_back(
          fmt::format("the reference was not compared with the brute force: {}", error.what()));
    }
    // Other failures of the reference are met again below, where they are a warning.
    const std::optional<Counterexample>& found = result_.disagreement.counterexample;
    if (!found || !found->expected || breaks_limit(found->result.verdict)) return false;
    result_.brute_force = options_.brute_force->path;
    return true;
  }

  void make_probes() {
    const Clock::time_point deadline =
        std::max(until(kQuickInputsEnd), after(0.1 * options_.budget_seconds));
    std::vector<Probe> made = prober_.from_seeds(options_.seed, input_count(), deadline, listener_);
    is_cut_short_ |= Clock::now() >= deadline;
    listener_(event::Progress{"making inputs of the full size…"});
    append(made, prober_.full_size(until(kFullInputsEnd)));
    is_cut_short_ |= Clock::now() >= until(kFullInputsEnd);
    listener_(event::Progress{"looking for the slowest input…"});
    const double climbing = (kClimbEnd - kFullInputsEnd) * options_.budget_seconds;
    if (auto slowest = prober_.slowest(options_.seed, climbing))
      made.push_back(std::move(*slowest));
    result_.inputs = made.size();

    std::set<Digest> known;
    Worker worker(engine_);
    for (const Probe& stored : prober_.stored()) {
      known.insert(hash(content_of(stored.data(worker, problem_).input)));
    }
    for (Probe& probe : made) {
      if (known.insert(hash(probe.input)).second) probes_.push_back(std::move(probe));
    }
    const std::string failure = prober_.reference_failure();
    if (made.empty()) {
      throw UserError("no new input could be tried. {}",
                      failure.empty() ? "Give a longer --budget, and check that the validators "
                                        "accept what the description allows."
                                      : "The reference fails on them: " + failure);
    }
    if (!failure.empty()) {
      result_.warnings.push_back(
          fmt::format("the reference fails on inputs that the description allows, so they are not "
                      "used. One gets {}",
                      failure));
    }
  }

  void attack_programs() {
    for (const bool quick : {true, false})
      try_on(those(kOpenProgram), those_of(probes_, quick), until(kProgramsEnd),
             "attacking the programs");
    // A search of its own adds the program's literals, and climbs to the input that is slowest for
    // it.
    const SuspectList left = those(kOpenProgram);
    for (std::size_t i = 0; i < left.size(); ++i) {
      const double seconds =
          -seconds_since(until(kProgramsEnd)) / static_cast<double>(left.size() - i);
      if (seconds > 0) attack_alone(*left[i], seconds);
    }
  }

  void attack_alone(Suspect& suspect, double seconds) {
    std::optional<Counterexample> found;
    try {
      found = search(suspect.program->plain(), reference_, seconds).counterexample;
    } catch (const UserError&) {
      is_cut_short_ = true;  // There was no time for even one input.
    }
    if (!found) return;
    Worker worker(engine_);
    std::optional<Probe> probe = prober_.probe(worker, std::move(found->input), /*hurry=*/false);
    if (!probe) return;
    suspect.exposed_by = &probes_.emplace_back(std::move(*probe));
    suspect.verdict = found->result.verdict;
  }

  void attack_mutants() {
    const std::string activity = "attacking the mutants";
    try_on(those(kOpenMutant), those_of(probes_, true), until(kQuickMutantsEnd), activity);
    // The costly stored cases come last. They decide whether an exposed mutant needs a new case.
    const auto needs_scale = [](const Suspect* one) {
      return one->built->mutant.mistake->needs_scale;
    };
    try_on(filtered(those(kOpenMutant), needs_scale), those_of(probes_, false),
           until(kCostlyMutantsEnd), activity);
    for (const unsigned kind : {kExposedMutant, kOpenMutant})
      try_on(those(kind), those_of(prober_.stored(), false), until(kStoredCasesEnd),
             "running the stored cases");
  }

  void report(const Proposal& proposal) {
    result_.cases = proposal.cases();
    result_.unreached_bounds = inputs::unreached_bounds(description_, proposal.bounds());
    listener_(event::Progress{"running the programs on the cases…"});
    const SuspectList left = those(~0U);
    std::vector<std::optional<std::size_t>> exposing(suspects_.size());
    engine_.for_each(left.size(), [&](Worker& worker, std::size_t i) {
      exposing[left[i] - suspects_.data()] = proposal.case_for(worker, *left[i]);
    });
    for (std::size_t i = 0; i < suspects_.size(); ++i) {
      const Suspect& one = suspects_[i];
      if (one.is_mutant()) {
        const mutants::Mutant* mutant = &one.built->mutant;
        const Fate fate = one.is_caught ? Fate::Caught
                          : exposing[i] ? Fate::Exposed
                                        : Fate::Survived;
        result_.mutants.push_back({mutant->line, std::string(mutant->mistake->name),
                                   mutant->lead + mutant->before, mutant->lead + mutant->after,
                                   fate});
      } else if (one.is_caught) {
        ++result_.rejected;
      } else {
        result_.attacked.push_back({one.program->plain().program.path, exposing[i], one.verdict});
      }
    }
    if (is_cut_short_) {
      result_.warnings.emplace_back(
          "the budget ran out before every input was tried. A second run may find more.");
    }
  }

  Engine& engine_;
  const Problem& problem_;
  const inputs::Description& description_;
  const StrengthenOptions& options_;
  Intake& intake_;
  const Listener& listener_;
  Contestant reference_;
  Prober prober_;

  std::vector<BuiltMutant> mutants_;
  std::vector<std::unique_ptr<Warmed>> programs_;
  std::vector<Suspect> suspects_;
  std::deque<Probe> probes_;  ///< The new inputs.
  Clock::time_point start_;
  bool is_cut_short_ = false;
  Strength result_;
};

}  // namespace

Strength strengthen(Engine& engine, const Problem& problem, const inputs::Description& description,
                    const StrengthenOptions& options, Intake& intake, const Listener& listener) {
  const Clock::time_point start = Clock::now();
  Strength strength = Strengthening(engine, problem, description, options, intake, listener).run();
  strength.seconds = seconds_since(start);
  return strength;
}

}  // namespace judge
