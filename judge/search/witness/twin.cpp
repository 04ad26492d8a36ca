// The same source, built so that a whole class of mistakes cannot happen, must print the same.

#include <fmt/format.h>

#include "base/lists.h"
#include "base/text.h"
#include "search/witness/check.h"

namespace judge {
namespace {

struct TwinKind {
  Syntax syntax;
  std::string_view meaning;  ///< Completes "it prints another answer …".
  bool is_certain;
  /// A program in the same language, which turns a source on stdin into the twin's. It prints
  /// nothing when there is nothing to change. Without one, only the flags differ.
  std::string_view file = {};
  std::string_view rewriter = {};
};

constexpr std::string_view kUninitialised =
    "when memory that it never set holds other bytes. It reads a variable before it is set";
constexpr TwinKind kTwinKinds[] = {
    {Syntax::C, kUninitialised, true},
    {Syntax::Cpp, kUninitialised, true},
    // An overflow is defined in Java, and a hash may rely on it.
    {
        Syntax::Java,
        "when a number that overflows stops at its greatest or least value",
        false,
        "Careful.java",
#include "witness/Careful.java.inc"
    },
    {
        Syntax::Python,
        "when large integers are divided and rooted exactly. A float keeps only 53 bits",
        true,
        "careful.py",
#include "witness/careful.py.inc"
    },
    {
        Syntax::Python,
        "when its large constants are far larger. One of them may be too small",
        false,
        "roomy.py",
#include "witness/roomy.py.inc"
    },
};

/// What starts the line on stderr in which a twin says where it first took another way.
constexpr std::string_view kTwinMark = "judge twin: ";

std::optional<Contestant> build_twin(Worker& worker, const Contestant& original,
                                     const TwinKind& kind) {
  Program program = original.program;
  BuildOptions options = original.options;
  const TemporaryFolder folder(worker.engine().cache().part("tmp"));
  if (kind.rewriter.empty()) {
    options.flags.emplace_back("-ftrivial-auto-var-init=pattern");
  } else {
    const Executable& executable = *original.build.executable;
    if (executable.copies.size() != 1 || !is_file(program.path) || original.problem->function)
      return std::nullopt;
    const Path path = folder.path() / "rewriter" / kind.file;
    write_file(path, kind.rewriter, Overwrite::No);
    const Problem none;
    const Contestant rewriter =
        build_contestant(worker, none, {.path = path, .language = executable.language->id}, {},
                         {kToolLimits.cpu_seconds, kToolLimits.memory_mib}, Role::Generator);
    if (!rewriter.compiled()) return std::nullopt;
    const CapturedRun ran =
        run_and_capture(worker, rewriter, new_case(none, read_text(program.path, kMiB)));
    if (is_failure(ran.result.verdict) || size_of(ran.output.get()) == 0) return std::nullopt;
    program.path = folder.path() / Path(program.path).filename();
    write_file(program.path, content_of(ran.output), Overwrite::No);
  }
  Contestant twin =
      build_contestant(worker, *original.problem, program, options,
                       {original.limits.cpu_seconds, original.limits.memory_mib}, Role::Reference);
  if (!twin.compiled()) return std::nullopt;
  if (kind.rewriter.empty()) twin.request.environment.emplace_back("MALLOC_PERTURB_=90");
  twin.keeps_errors = true;
  return twin;
}

std::optional<Check> check_of_twin(Worker& worker, const Dossier& dossier, const TwinKind* kind) {
  std::optional<Contestant> built = build_twin(worker, dossier.solution.plain(), *kind);
  if (!built) return {};
  const auto twin = std::make_shared<Warmed>(worker, std::move(*built));
  if (!dossier.is_passed_by(worker, *twin)) return {};
  Check check{[twin, kind](const Hearing& hearing) -> std::optional<Objection> {
    std::string errors;
    const std::optional<std::string> output = hearing.ask(*twin, hearing.input, &errors);
    if (!output || !hearing.dossier.difference(hearing.output, *output)) return std::nullopt;
    std::string message = fmt::format("it prints another answer {}.", kind->meaning);
    if (const std::size_t mark = errors.find(kTwinMark); mark != std::string::npos)
      message += " See " +
                 printable_line(split_lines(errors.substr(mark + kTwinMark.size()) + "\n")[0]) +
                 ".";
    else if (!kind->rewriter.empty())
      return std::nullopt;  // It did nothing else, so the program is random.
    return Objection{.message = message, .other_label = "twin", .other_output = *output};
  }};
  if (!kind->is_certain) check.is_supported = [] { return true; };
  return check;
}

}  // namespace

std::vector<Check> checks_of_twin(Worker& worker, const Dossier& dossier) {
  if (!dossier.may_rebuild || !dossier.has_one_answer()) return {};
  std::vector<Check> checks;
  for (const TwinKind& kind : kTwinKinds) {
    if (kind.syntax != dossier.solution.plain().build.language->syntax) continue;
    if (auto check = check_of_twin(worker, dossier, &kind)) checks.push_back(std::move(*check));
  }
  return checks;
}

}  // namespace judge
