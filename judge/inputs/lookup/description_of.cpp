#include "inputs/lookup/description_of.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/lists.h"
#include "base/places.h"
#include "base/process.h"
#include "base/stream.h"
#include "base/text.h"
#include "functions/layout.h"
#include "functions/notation.h"
#include "inputs/lookup/protocol.h"

namespace judge {
namespace {

/// A saved web page with its scripts has up to about 1 MiB.
constexpr std::size_t kLargestStatement = 2 * kMiB;

std::optional<Function> json_function_of(const Problem& problem) {
  if (!problem.function || !problem.function->is_json) return std::nullopt;
  return parse_function(*problem.function, problem.name);
}

void require_layout(const Function& function, std::string_view statement = {}) {
  if (const auto cause = why_no_layout(function, statement)) {
    throw UserError(
        "{}: the judge cannot describe or make an input with {}. Give `stress` a --generator that "
        "prints such inputs.",
        function.name, *cause);
  }
}

/// Rewrites a request for a draft from the JSON notation into lines, which are kept in `folder`.
void lay_out(const Function& function, StatementRequest& request, const Path& folder) {
  constexpr std::size_t kLargestCase = 256 * kMiB;
  require_layout(function, request.statement);
  const std::vector<Json> cases = transformed(request.case_files, [&](const std::string& file) {
    return parse_arguments(function, read_text(file, kLargestCase), file);
  });
  const GridChoice grids = grid_choice_for(cases, function);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    request.case_files[i] = folder / std::to_string(i);
    write_file(request.case_files[i], to_layout(function, cases[i], grids), Overwrite::No);
  }
  request.statement = statement_of_layout(function, cases, request.statement);
}

}  // namespace

std::string read_statement_text(const std::string& path) {
  if (path.empty()) return "";
  const std::string name = path == "-" ? "stdin" : path;
  const Fd file = path == "-" ? Fd() : open_file(path);
  FdStream raw(file ? file.get() : STDIN_FILENO);
  return read_statement_text(raw, name);
}

std::string read_statement_text(Stream& raw, const std::string& name) {
  // Read apart from the decoding, which looks ahead: a terminal gives each Ctrl-D only once.
  const std::string bytes = read_all(raw, kLargestStatement, name);
  StringStream stored(bytes);
  TextStream decoded(stored, name);
  std::string text = read_all(decoded, kLargestStatement, name);
  if (text.starts_with("%PDF") || text.find('\0') != std::string::npos) {
    throw UserError("{} is not text. Copy the statement's text into a file, and give that.", name);
  }
  return text;
}

inputs::Description in_notation_of(const Problem& problem, inputs::Description description) {
  const std::optional<Function> function = json_function_of(problem);
  if (!function) return description;
  require_layout(*function);
  const auto to_lines = [function](std::string_view input) {
    const Json arguments = parse_arguments(*function, input, "the arguments");
    std::vector<std::string> readings;
    for (const GridChoice& grids : grid_choices(arguments, *function))
      readings.push_back(to_layout(*function, arguments, grids));
    return readings;
  };
  const auto from_lines = [function, name = description.name](std::string_view lines) {
    const Json arguments = from_layout(*function, lines);
    if (!arguments.is_null()) return show_arguments(*function, arguments);
    throw UserError(
        "{}: its layout is not that of {}(). Describe the parameters in order, each on lines of "
        "its own, and each array after a line with its length. `judge describe` drafts that.",
        name, function->name);
  };
  description.spelling = {to_lines, from_lines};
  return description;
}

std::string ask_about(const StatementRequest& request) {
  Encoder encoder;
  request_fields(encoder, request);
  ProcessOutput reply = run_process({.command = {helper_program("judge-describe")}}, encoder.bytes);
  throw_if_interrupted();
  if (reply.exit_code == 0) return std::move(reply.out);
  if (reply.exit_code == 2) throw UserError("{}", reply.err);
  throw std::runtime_error(
      fmt::format("reading {} ended with status {}: {}", request.name, reply.exit_code, reply.err));
}

DescriptionSource draft_description(const Problem& problem, const std::string& statement,
                                    const InputFinder& find_input, DraftUse use) {
  StatementRequest request{statement == "-" ? "stdin" : Path(statement).filename().native(),
                           read_statement_text(statement), use};
  for (const Case& each : problem.cases) {
    if (!each.is_plain() && !find_input) continue;
    request.case_names.push_back(each.name);
    request.case_files.push_back(each.is_plain() ? each.input : find_input(each));
  }
  std::optional<TemporaryFolder> laid_out;
  if (const std::optional<Function> function = json_function_of(problem))
    lay_out(*function, request, laid_out.emplace().path());
  DescriptionSource source;
  try {
    const std::string reply = ask_about(request);
    Decoder decoder{reply};
    draft_fields(decoder, source);
  } catch (const UserError& error) {
    throw UserError("{}{}", problem.name.empty() ? "" : problem.name + ": ", error.what());
  }
  if (statement.empty()) source.origin = DescriptionOrigin::Cases;
  return source;
}

ProblemDescription description_of(const Problem& problem, const InputFinder& find_input,
                                  DraftUse use) {
  if (!problem.description.empty())
    return {{}, in_notation_of(problem, inputs::read_description(problem.description))};
  DescriptionSource source = draft_description(problem, problem.statement, find_input, use);
  inputs::Description description = inputs::parse_description(source.text, "the draft");
  return {std::move(source), in_notation_of(problem, std::move(description))};
}

}  // namespace judge
