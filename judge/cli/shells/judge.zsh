#compdef judge
# Completion of judge for zsh, as printed by `judge completion zsh`.

_judge_problems() {
  local -a names=(${(f)"$(${(Q)program/#\~/$HOME} list --names 2>/dev/null </dev/null)"})
  _alternative 'problems:problem:compadd -a names' 'files:file:_files'
}

_judge() {
  local -a program=($words[1])
  if [[ $words[2] == -C ]]; then program+=($words[2,3]); fi
  local -a subcommands=(
    # COMMANDS
  )
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  _arguments -C '-C[Run as if started in DIR.]:DIR:_files -/' '(- *)--help[List the commands.]' \
    '(- *)--version[Show the version.]' '1:command:{_describe command subcommands}' '*::word:->command' \
    && return
  [[ $state == command ]] || return

  case $words[1] in
    # OPTIONS
  esac
}

# As a file in $fpath, this is the body of _judge. It can also be sourced.
if [[ $funcstack[1] == _judge ]]; then _judge "$@"; else compdef _judge judge; fi
