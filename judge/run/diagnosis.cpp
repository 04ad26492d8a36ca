#include "run/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "base/lists.h"
#include "base/text.h"
#include "run/case_run.h"
#include "run/traces.h"

namespace judge {
namespace {

/// Sanitizers make a program several times slower and larger.
constexpr double kSlowdown = 8;
constexpr double kGrowth = 4;
constexpr std::int64_t kLargestStackKib = 1 << 20;
constexpr std::size_t kLogTail = 256 * kKiB;

std::vector<std::string> file_names_of(const Executable& executable) {
  return transformed(executable.copies, [](const Path& copy) { return copy.filename().string(); });
}

std::string describe(const std::optional<Fault>& fault, const Executable& executable) {
  if (!fault) return {};
  const auto copy = std::ranges::find_if(executable.copies, [&](const std::string& path) {
    return path.ends_with("/" + fault->file);
  });
  if (copy == executable.copies.end()) return fault->what;
  const std::string source = read_head(open_file(*copy).get(), 32 * kMiB);
  const std::vector<std::string_view> lines = split_lines(source);
  const std::size_t index = fault->line - 1;
  return fmt::format("{}:{}: {}\n{} | {}", executable.with_user_names(fault->file), fault->line,
                     fault->what, fault->line,
                     index < lines.size() ? trim(lines[index]).substr(0, 200) : "");
}

std::string run_with_stack(Worker& worker, Contestant debug_build, const CaseData& data,
                           std::int64_t stack_kib) {
  Request& request = debug_build.request;
  request.budget.stack_kib = stack_kib;
  // The report comes last, after whatever the program itself prints there.
  const Fd log = memory_file();
  request.descriptors[STDERR_FILENO] = log.get();
  request.budget.file_bytes = std::max<std::uint64_t>(request.budget.file_bytes, 256 * kMiB);
  run_case(worker, debug_build, data);
  const std::uint64_t size = size_of(log.get());
  lseek(log.get(), static_cast<off_t>(size - std::min<std::uint64_t>(size, kLogTail)), SEEK_SET);
  FdStream tail(log.get());
  const Executable& executable = *debug_build.build.executable;
  return describe(
      fault_in_sanitizer_log(read_all(tail, kLogTail, "stderr"), file_names_of(executable)),
      executable);
}

}  // namespace

std::string diagnose_trace(const std::string& errors, const Executable& executable) {
  if (executable.language->is_c_family()) return {};
  const std::optional<Fault> fault = fault_in_trace(errors, file_names_of(executable));
  return fault && fault->line > 0 ? describe(fault, executable) : "";
}

std::optional<Contestant> debug_build_of(Worker& worker, const Contestant& contestant) {
  if (contestant.build.language->debug_flags.empty()) return std::nullopt;
  BuildOptions options = contestant.options;
  options.debug = true;
  const Limits& limits = contestant.limits;
  Contestant debug = build_contestant(
      worker, *contestant.problem, contestant.program, options,
      {limits.cpu_seconds * kSlowdown, limits.memory_mib * kGrowth + 512}, contestant.role);
  if (!debug.compiled()) return std::nullopt;
  debug.request.budget.stack_kib = contestant.request.budget.stack_kib;
  // The first of two entries with one name is the one that counts.
  std::vector<std::string>& environment = debug.request.environment;
  environment.insert(environment.begin(),
                     "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0");
  return debug;
}

std::string diagnose_run(Worker& worker, const Contestant& debug_build, const CaseData& data,
                         const CaseResult& normal) {
  // Sanitized frames are larger, so the stack is too. That can hide a real overflow, such as that
  // of a large local array.
  const std::int64_t usual_kib = debug_build.request.budget.stack_kib;
  const auto larger_kib =
      std::max(usual_kib, std::min<std::int64_t>(usual_kib * kGrowth, kLargestStackKib));
  std::string diagnosis = run_with_stack(worker, debug_build, data, larger_kib);
  if (diagnosis.empty() && normal.measured && normal.measured->signal == SIGSEGV) {
    diagnosis = run_with_stack(worker, debug_build, data, usual_kib);
  }
  return diagnosis;
}

}  // namespace judge
