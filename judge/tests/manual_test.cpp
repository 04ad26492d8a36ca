// The manual page and the completion scripts, in the programs that use them.
#include "tests/scene.h"

namespace judge::testing {
namespace {

/// Runs a system's program in the scene, with the judge on its PATH.
ProcessOutput run_in(const Scene& scene, Words command) {
  const auto program = find_program(command[0]);
  INFO(command[0] << " is needed");
  REQUIRE(program);
  command[0] = *program;
  auto environment = scene.environment;
  environment["PATH"] = JUDGE_BINARY_DIR "/bin:" + environment["PATH"];
  environment["MANWIDTH"] = "80";
  return run_process({.command = command, .environment = environment, .directory = scene.path()});
}

/// The first word of each indented row of a --help text.
Words rows_of(const std::string& help) {
  Words names;
  for (const std::string_view line : split_lines(help)) {
    if (line.starts_with("  ") && line.size() > 2 && line[2] != ' ') {
      names.push_back(replace_all(split_words(line).front(), ",", ""));
    }
  }
  return names;
}

/// Types a line and a tab into an interactive shell on a terminal, and prints the line after it.
constexpr std::string_view kTypist = R"(
zmodload zsh/zpty
shell=$1; shift
export TERM=dumb
case $shell in
  bash) zpty typed bash --norc -i
        setup='show() { echo "<<$READLINE_LINE>>"; READLINE_LINE=; }; bind -x "\"\C-t\": show"' ;;
  zsh)  zpty typed zsh -f -i
        setup='autoload compinit; compinit -uD; show() { print -r "<<$BUFFER>>"; BUFFER=; }; zle -N show; bindkey ^T show' ;;
esac
zpty -w typed "$setup; source <(judge completion $shell); echo RE''ADY"
zpty -r typed text '*READY*'
for line; do
  zpty -wn typed "$line"$'\t\x14'
  zpty -r typed text '*<<judge*>>'
  print -r -- "${${${text##*<<}%>>*}% }"
done
zpty -d typed
)";

/// fish tells its completions without a terminal.
constexpr std::string_view kFishTypist = R"(
judge completion fish | source
for line in $argv
  set -l word (complete -C $line | string replace -r '\t.*' '' | string escape -n)
  echo (string replace -r '[^ ]*$' '' -- $line)$word
end
)";

/// What each line becomes with a tab, in which one completion fits.
Words completed(const Scene& scene, const std::string& shell, const Words& lines) {
  Words command{"zsh", "-f", scene.write("typist", kTypist), shell};
  if (shell == "fish") command = {"fish", "--no-config", scene.write("typist", kFishTypist)};
  command.insert(command.end(), lines.begin(), lines.end());
  const ProcessOutput output = run_in(scene, command);
  CHECK(output.err.empty());
  const auto results = split_lines(output.out);
  return {results.begin(), results.end()};
}

}  // namespace

TEST_CASE("the manual page has every command, option and example, and man has no complaint") {
  const Scene scene;
  const Path file = scene.write("judge.1", scene.judge({"manual"}).out);
  const ProcessOutput man = run_in(scene, {"man", "--warnings", "-l", file});
  CHECK(man.exit_code == 0);
  CHECK(man.err.empty());

  const Words commands = rows_of(scene.judge({"--help"}).out);
  REQUIRE(commands.size() > 10);
  for (const std::string& command : commands) {
    if (command.starts_with('-')) continue;
    const std::string help = scene.judge({command, "--help"}).out;
    const std::size_t start = man.out.find("\n   " + command + "\n");
    REQUIRE(start != std::string::npos);
    const std::string section = man.out.substr(start, man.out.find("For example:", start) - start);
    const std::size_t examples = help.find("Examples:\n  ");
    REQUIRE(examples != std::string::npos);
    for (const std::string& option : rows_of(help.substr(0, examples)))
      CHECK_THAT(section, has(option));
    const std::string_view example =
        trim(split_lines(std::string_view(help).substr(examples)).at(1));
    CHECK(contains(example, "judge " + command));
    CHECK(contains(man.out, example));
  }
}

TEST_CASE("completion knows the commands, their options, files and problem names") {
  const std::string shell = GENERATE("bash", "zsh", "fish");
  INFO(shell);
  const Scene scene;
  scene.add_problem("maze", "{}", {});
  scene.add_problem("x$(touch ran)", "{}", {});
  scene.write("elsewhere/testcases/quilt/problem.json", "{}");
  scene.write("answer.cpp", "");
  const std::vector<std::pair<std::string, std::string>> ends{
      {"judge reg", "ress"},
      {"judge submit ans", "wer.cpp"},
      {"judge submit a.cpp --fail", "-fast"},
      {"judge submit a.cpp --compare li", "nes"},
      {"judge submit a.cpp --isolation=fu", "ll"},
      {"judge submit a.cpp -p ma", "ze"},
      {"judge submit a.cpp --problem down", "hill"},
      {"judge regress maze rob", "ot"},
      {"judge -C elsewhere regress qu", "ilt"},
      {"judge completion z", "sh"},
      {"judge submit a.cpp -p x", R"(\$\(touch\ ran\))"},
  };
  Words typed;
  Words whole;
  for (const auto& [start, end] : ends) {
    typed.push_back(start);
    whole.push_back(start + end);
  }
  CHECK(completed(scene, shell, typed) == whole);
  CHECK_FALSE(fs::exists(scene / "ran"));
}

}  // namespace judge::testing
