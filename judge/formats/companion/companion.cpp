#include "formats/companion/companion.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/stream.h"
#include "base/text.h"
#include "formats/cases/case_files.h"
#include "formats/companion/site.h"
#include "formats/format.h"
#include "formats/workspace/create.h"
#include "formats/workspace/letters.h"
#include "formats/workspace/settings.h"
#include "source/file_kinds.h"

namespace judge {
namespace {

constexpr std::size_t kMaxTests = 1000;
constexpr std::size_t kMaxSampleBytes = 256 * kMiB;

/// The extension sends 0 or null for a limit that it could not read.
std::optional<double> read_limit(const JsonObject& keys, const std::string& key, double largest) {
  const double limit = keys.number(key).value_or(0);
  if (limit < 0 || limit > largest) keys.refuse(key, fmt::format("from 0 to {:.0f}", largest));
  return limit > 0 ? std::optional(limit) : std::nullopt;
}

std::string read_file_name(const JsonObject& keys, const std::string& key, CompanionTask& task) {
  const auto channel = keys.object(key);
  const std::string type = channel ? channel->text("type").value_or("") : "";
  if (type == "regex") {
    task.notes.emplace_back("Its input file has no fixed name, so the input comes on stdin.");
  }
  if (type != "file") return "";
  std::string name = channel->text("fileName").value_or("");
  if (!is_plain_file_name(name)) channel->refuse("fileName", "a file's name, without folders");
  return name;
}

std::string as_text_file(const std::string& text) {
  const std::string lines = replace_all(text, "\r\n", "\n");
  return lines.empty() || lines.ends_with('\n') ? lines : lines + "\n";
}

std::vector<CompanionTask::Test> read_tests(const JsonObject& keys) {
  const Json* list = keys.find("tests");
  if (list == nullptr || !list->is_array() || list->size() > kMaxTests) {
    keys.refuse("tests", fmt::format("a list of at most {} tests", kMaxTests));
  }
  std::vector<CompanionTask::Test> tests;
  for (const Json& item : *list) {
    const JsonObject test(item, fmt::format("{}: test {}", keys.place(), tests.size() + 1));
    if (!test.text("input")) test.refuse("input", "text");
    tests.push_back({as_text_file(*test.text("input"))});
    // In CPH an empty box is an answer that the user has not typed.
    const auto answer = test.text("output");
    if (answer && (!answer->empty() || keys.find("srcPath") == nullptr)) {
      tests.back().answer = as_text_file(*answer);
    }
  }
  return tests;
}

/// `place` starts every refusal. Keys that are not needed are ignored, as senders add their own.
CompanionTask parse_task(const Json& message, const std::string& place) {
  const JsonObject keys(message, place);
  CompanionTask task;
  task.title = trim(keys.text("name").value_or(""));
  if (keys.find("name") == nullptr) keys.refuse("name", "the problem's title");
  if (const auto url = keys.text("url"); url && url->starts_with("http")) task.url = *url;
  if (const auto ms = read_limit(keys, "timeLimit", kLargestLimits.cpu_seconds * 1000)) {
    task.seconds = *ms / 1000;
  }
  task.memory_mib = read_limit(keys, "memoryLimit", kLargestLimits.memory_mib);
  task.input_file = read_file_name(keys, "input", task);
  task.output_file = read_file_name(keys, "output", task);
  task.tests = read_tests(keys);
  task.letter = letter_of(task.title, task.url);
  if (const auto batch = keys.object("batch")) {
    task.batch = batch->text("id").value_or("");
    task.batch_size = batch->number("size").value_or(1);
  }
  if (!keys.text("customCheckerPath").value_or("").empty()) {
    task.notes.emplace_back(
        "Its custom checker is not used. Give a testlib checker with --checker.");
  }
  task.source_file = keys.text("srcPath").value_or("");
  task.interactive = keys.flag("interactive").value_or(false);
  if (task.interactive) {
    task.notes.emplace_back(
        "It is interactive, so its samples are dialogues, and are not run. `judge scaffold "
        "interactor` starts the program that gives verdicts.");
  }
  return task;
}

Json settings_of(const CompanionTask& task) {
  Json settings = {{"format", 1}, {"title", task.title}};
  if (!task.url.empty()) settings["source"] = task.url;
  if (task.seconds) settings["time_limit"] = json_number(*task.seconds);
  if (task.memory_mib) settings["memory_limit"] = json_number(*task.memory_mib);
  if (const std::string rules = site_rules_of(task.url); !rules.empty()) settings["rules"] = rules;
  if (!task.input_file.empty()) settings["input_file"] = task.input_file;
  if (!task.output_file.empty()) settings["output_file"] = task.output_file;
  settings["solved"] = false;
  return settings;
}

/// The samples as cases. What an interactive problem's sample shows is one dialogue of many, and to
/// hold a program to it would reject correct ones.
std::vector<CompanionTask::Test> samples_of(const CompanionTask& task) {
  std::vector<CompanionTask::Test> samples = task.tests;
  if (task.interactive) {
    for (CompanionTask::Test& sample : samples) sample.answer.reset();
  }
  return samples;
}

void write_sample(const Path& folder, std::size_t number, const CompanionTask::Test& test) {
  const std::string stem = folder / "sample" / std::to_string(number);
  if (test.answer) write_file(stem + ".ans", *test.answer, Overwrite::No);
  write_file(stem + ".in", test.input, Overwrite::No);
}

/// Fills the empty `folder` of a new problem in `workspace`.
void write_task(const CompanionTask& task, const Workspace& workspace, const Path& folder) {
  Json settings = settings_of(task);
  if (const std::string id = site_id_of(task.url); !id.empty() && !workspace.resolve(id)) {
    settings["aliases"] = Json::array({id});
  }
  write_settings(folder, settings);

  std::string statement = fmt::format("# {}\n", printable_line(task.title));
  if (!task.url.empty()) statement += fmt::format("\n{}\n", printable_line(task.url));
  const std::vector<CompanionTask::Test> samples = samples_of(task);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    write_sample(folder, i + 1, samples[i]);
    if (task.interactive) {
      statement += fmt::format("\n## Sample {}\n\nRead:\n\n```\n{}```\n\nWritten:\n\n```\n{}```\n",
                               i + 1, task.tests[i].input, task.tests[i].answer.value_or(""));
    }
  }
  write_file(folder / "statement.md", statement, Overwrite::No);
  fs::create_directory(folder / "secret");
}

void update_samples(const Path& folder, const std::vector<CompanionTask::Test>& before,
                    const std::vector<CompanionTask::Test>& now) {
  std::set<std::string> inputs;
  for (const FilePair& pair : pair_files(list_files(folder, "sample")).pairs) {
    CompanionTask::Test stored{read_text(folder / pair.input, kMaxSampleBytes)};
    if (!pair.answer.empty()) stored.answer = read_text(folder / pair.answer, kMaxSampleBytes);
    if (std::ranges::count(before, stored) > 0 && std::ranges::count(now, stored) == 0) {
      fs::remove(folder / pair.input);
      if (stored.answer) fs::remove(folder / pair.answer);
    } else {
      inputs.insert(std::move(stored.input));
    }
  }
  std::set<std::string> taken;
  for (const FolderEntry& entry : list_folder(folder / "sample"))
    taken.emplace(stem_of(entry.name));
  std::size_t number = 1;
  for (const CompanionTask::Test& test : now) {
    if (inputs.contains(test.input)) continue;
    while (taken.contains(std::to_string(number))) ++number;
    write_sample(folder, number++, test);
  }
}

void update_settings(const Path& folder, const Json& before, const Json& now) {
  const Json stored = read_json(folder / "problem.json");
  Json settings = stored;
  for (const auto& [key, value] : now.items()) {
    if (stored.value(key, Json()) == before.value(key, Json())) settings[key] = value;
  }
  if (settings != stored) write_settings(folder, settings);
}

std::optional<CompanionTask> last_received(const Path& folder) {
  const Path record = folder / kReceivedFile;
  if (!fs::exists(record)) return std::nullopt;
  return parse_task(read_json(record, kMaxSampleBytes), record);
}

bool is_same_problem(const CompanionTask& task, const Path& folder) {
  const Identity identity = read_identity(folder);
  const bool same_page = page_of(identity.source) == page_of(task.url);
  if (!same_page && !identity.broken) return false;
  const auto before = last_received(folder);
  if (!before)
    return same_page && !task.url.empty() && fragment_of(identity.source) == fragment_of(task.url);
  if (page_of(before->url) != page_of(task.url) || before->letter != task.letter) return false;
  // Some sites show all the problems of a contest at one address, and some translate titles.
  return before->title == task.title || (!task.tests.empty() && before->tests == task.tests &&
                                         fragment_of(before->url) == fragment_of(task.url));
}

/// A whole contest takes all letters from the one before it. A single problem takes only its own.
std::string give_letter(const CompanionTask& task, const std::string& name,
                        const Workspace& workspace) {
  Letters letters = read_letters(workspace);
  const bool in_contest = task.batch_size > 1;
  if (in_contest && letters.batch != task.batch) letters = {task.batch};
  std::string letter = task.letter.empty() ? letters.of(name) : task.letter;
  // The extension sends a contest's problems in their order.
  for (char next = 'a'; in_contest && letter.empty() && next <= 'z'; ++next) {
    if (!letters.holders.contains({next})) letter = next;
  }
  if (letter.empty()) return "";
  letters.holders[letter] = name;
  write_letters(workspace, letters);
  return letter;
}

std::string free_name(const CompanionTask& task, const Workspace& workspace) {
  const std::string wanted = name_from_title(task.title);
  std::string name = wanted;
  for (int n = 2; workspace.resolve(name) || fs::exists(workspace.solutions_folder(name)); ++n) {
    name = fmt::format("{}-{}", wanted, n);
  }
  return name;
}

/// The cases become files of a workspace's problem, which last as long as the result.
Problem load_prob_file(const Path& file, const Path& /*source*/) {
  const Json json = read_json(file, kMaxSampleBytes);
  CompanionTask task = parse_task(json, file);
  if (task.title.starts_with("Local: ")) task.title.erase(0, 7);
  const auto storage =
      std::make_shared<TemporaryFolder>(system_temporary_folder(), TemporaryFolder::Swept::Yes);
  const Path folder = storage->path() / name_from_title(task.title);
  write_task(task, Workspace(storage->path()), folder);
  Problem problem = load_problem_folder(folder);
  for (Case& each : problem.cases) each.is_dialogue = task.interactive;
  problem.notes = task.notes;
  if (!JsonObject(json, file).text("customCheckerPath").value_or("").empty()) {
    problem.gaps.push_back({Gap::Part::Settings, file.filename(),
                            "it names a custom checker of CPH",
                            "Give a testlib checker with --checker, and allow this gap."});
  }
  problem.storage = storage;
  problem.packed_file = absolute_path(file);
  // CPH keeps the file in .cph/ beside the source, whose recorded path may be a Windows one.
  const std::string recorded = replace_all(task.source_file, "\\", "/");
  const Path source = absolute_path(file).parent_path().parent_path() / file_name_of(recorded);
  if (is_source(recorded) && is_file(source))
    problem.solutions.push_back({.program = {source}, .is_attempt = true});
  return problem;
}

}  // namespace

const Format kCompanionFormat{
    .recognises = [](const Path& at) { return extension_of(at.native()) == "prob" && is_file(at); },
    .load = load_prob_file};

void mark_dialogues(Problem& problem) {
  // Only such a problem is received with samples that have no answers.
  const auto may_be_dialogue = [](const Case& each) {
    return each.is_sample && each.is_plain() && each.answer.empty();
  };
  if (std::ranges::none_of(problem.cases, may_be_dialogue)) return;
  const std::optional<CompanionTask> task = last_received(problem.folder);
  if (!task || !task->interactive) return;
  for (Case& each : problem.cases) {
    each.is_dialogue = may_be_dialogue(each) &&
                       std::ranges::count(task->tests, read_text(each.input, kMaxSampleBytes),
                                          &CompanionTask::Test::input) > 0;
  }
}

std::optional<Path> prob_file_of(const Path& source) {
  const Path folder = source.parent_path() / ".cph";
  const std::string start = "." + source.filename().native() + "_";
  std::optional<Path> newest;
  std::error_code ignored;
  // The hash in the name is of the source's path, so a folder that was moved may hold several.
  for (const Path& file : fs::directory_iterator(folder, ignored)) {
    if (!file.filename().native().starts_with(start) || !kCompanionFormat.recognises(file))
      continue;
    if (!newest || fs::last_write_time(file) > fs::last_write_time(*newest)) newest = file;
  }
  return newest;
}

Received receive_task(const Json& message, const Workspace& workspace,
                      const std::string& extension) {
  Received received;
  received.task = parse_task(message, "the request");
  const CompanionTask& task = received.task;
  const std::vector<std::string> names = workspace.problem_names();
  const auto known = std::ranges::find_if(names, [&](const std::string& name) {
    return is_same_problem(task, workspace.problem_folder(name));
  });
  received.is_new = known == names.end();
  received.name = received.is_new ? free_name(task, workspace) : *known;

  if (received.is_new) {
    StagedProblem staged(workspace, received.name);
    write_task(task, workspace, staged.folder());
    write_file(staged.folder() / kReceivedFile, dump_json(message), Overwrite::No);
    staged.commit();
  } else {
    const Path folder = workspace.problem_folder(received.name);
    const auto before = last_received(folder);
    if (before) update_settings(folder, settings_of(*before), settings_of(task));
    update_samples(folder, samples_of(before.value_or(CompanionTask{})), samples_of(task));
    write_file(folder / kReceivedFile, dump_json(message), Overwrite::Yes);
  }
  received.solution = start_solution(workspace, received.name, extension);
  const std::string letter = give_letter(task, received.name, workspace);
  received.shortest_name =
      !letter.empty() && workspace.resolve(letter) == received.name ? letter : received.name;
  return received;
}

}  // namespace judge
