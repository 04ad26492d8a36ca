// The answer that nearly all of other people's programs give is the right one.

#include <fmt/format.h>

#include <utility>

#include "base/error.h"
#include "search/witness/check.h"

namespace judge {
namespace {

constexpr std::size_t kFewestVoters = 3;
constexpr std::size_t kMostVoters = 10;
/// One in this many may disagree, or fail.
constexpr std::size_t kVotersForOneDissent = 5;

using Voters = std::deque<Warmed>;

std::optional<Objection> take_vote(const Hearing& hearing, Voters& voters) {
  const Dossier& dossier = hearing.dossier;
  const std::size_t needed = voters.size() - voters.size() / kVotersForOneDissent;
  std::vector<std::string> answers;  // Those that differ from the output.
  // Mostly the first few agree with the output, and that settles it.
  for (std::size_t asked = 0; asked < voters.size(); ++asked) {
    if (answers.size() + voters.size() - asked < needed) return std::nullopt;
    std::optional<std::string> answer = hearing.ask(voters[asked], hearing.input);
    if (answer && dossier.difference(hearing.output, *answer))
      answers.push_back(std::move(*answer));
  }
  for (const std::string& answer : answers) {
    const auto votes = std::ranges::count_if(
        answers, [&](const std::string& other) { return !dossier.difference(other, answer); });
    if (std::cmp_less(votes, needed)) continue;
    return Objection{
        .message = fmt::format("{} of {} other programs agree on another answer. {}", votes,
                               voters.size(), *dossier.difference(hearing.output, answer)),
        .other_label = "theirs",
        .other_output = answer};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Check> checks_of_others(Worker& worker, const Dossier& dossier) {
  if (dossier.others.empty()) return {};
  if (!dossier.has_one_answer())
    throw UserError("--others: the statement allows several answers. Give a --checker instead.");
  const auto voters = std::make_shared<Voters>();
  const Problem& problem = *dossier.solution.plain().problem;
  for (const Program& program : dossier.others) {
    if (voters->size() == kMostVoters) break;
    const auto built = try_to_build(worker, problem, program, dossier.others);
    if (built && !dossier.is_passed_by(worker, voters->emplace_back(worker, *built)))
      voters->pop_back();
  }
  if (voters->size() < kFewestVoters) {
    throw UserError(
        "--others: only {} of the programs pass the samples, and {} are needed. Give more, or name "
        "a correct one with --reference FILE.",
        voters->size(), kFewestVoters);
  }
  return {Check{[voters](const Hearing& hearing) { return take_vote(hearing, *voters); }}};
}

}  // namespace judge
