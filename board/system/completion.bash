# Bash completion for kmslight. Options and settings come from the program's own help.
# shellcheck shell=bash

_kmslight() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words=
    [[ $command == -* ]] && command=run
    case $previous in
    --set | set)
        words=$(kmslight settings | sed -n 's/^| .\([a-z.-]*\). |.*/\1=/p')
        compopt -o nospace 2>/dev/null
        ;;
    --press | press)
        words="next previous step next-preset next-setting increase decrease next-mesh next-language pause reset code"
        ;;
    ctl) words="status press set screenshot reload figures sleep wake" ;;
    example) words="exhibit controls words fr de es ja" ;;
    --controls) words="keyboard gamepad touch none" ;;
    *)
        if [[ $current == -* ]]; then
            words=$(kmslight "$command" --help 2>/dev/null | grep -o -- '--[a-z-]*')
        elif ((COMP_CWORD == 1)); then
            words=$(kmslight --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _kmslight kmslight
