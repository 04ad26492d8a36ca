# Completion of judge for fish, as printed by `judge completion fish`.

# Whether the command on the line is this one. With no argument, whether there is none yet.
function __judge_command_is
    set -l words (commandline -opc)[2..]
    while test "$words[1]" = -C
        set words $words[3..]
    end
    test "$words[1]" = "$argv[1]"
end

function __judge_problems
    set -l words (commandline -opc | string replace -r '^~' -- $HOME)
    set -l program $words[1]
    if test "$words[2]" = -C
        set program $words[1..3]
    end
    $program list --names 2>/dev/null </dev/null
end

complete -c judge -f
complete -c judge -n __judge_command_is -s C -x -a '(__fish_complete_directories)' -d 'Run as if started in DIR.'
complete -c judge -n __judge_command_is -l version -d 'Show the version.'
complete -c judge -l help -d 'Show help.'
# OPTIONS
