# Completion of judge for bash, as printed by `judge completion bash`.

# These read _judge's variables. `compgen -W` would expand whatever is in a problem's name.
_judge_words() {
  local word
  for word; do
    if [[ $word == "$current"* ]]; then printf -v word %q "$word" && COMPREPLY+=("$word"); fi
  done
}

_judge_paths() {
  local paths
  mapfile -t paths < <(compgen "$1" -- "$current")
  if ((${#paths[@]})); then compopt -o filenames; fi
  COMPREPLY+=("${paths[@]}")
}

_judge_problems() {
  local names
  mapfile -t names < <("${program[@]/#\~/$HOME}" list --names 2>/dev/null </dev/null)
  _judge_words "${names[@]}"
  _judge_paths -f
}

_judge() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  # bash splits --compare=lines into three words.
  if [[ $current == = ]]; then current=; fi
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  local at=1
  while [[ ${COMP_WORDS[at]-} == -C ]]; do at=$((at + 2)); done
  local program=("${COMP_WORDS[@]:0:at}")
  COMPREPLY=()

  if ((COMP_CWORD < at)); then
    _judge_paths -d
  elif ((COMP_CWORD == at)) && [[ $current == -* ]]; then
    _judge_words -C --help --version
  elif ((COMP_CWORD == at)); then
    _judge_words %COMMANDS%
  else
    case "${COMP_WORDS[at]} $previous $current" in
      # OPTIONS
    esac
  fi
}

complete -F _judge judge
