# shellcheck shell=bash
# Completion for everest and everest-cli. Commands, options and choices come from --help; where
# nothing is offered, Bash offers files.

_everest() {
  local program=$1 word=$2 option=$3 command=() pattern
  [[ $program != *-cli ]] || command=("${COMP_WORDS[1]}")
  # Bash splits --option=value into three words.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=

  if [[ $program == *-cli ]] && ((COMP_CWORD == 1)); then
    command=()
    pattern='s/^  \([a-z][a-z-]*\) .*/\1/p; 1s/.*/--help --version/p'
  elif [[ $word == -* ]]; then
    pattern='s/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p'
  elif [[ $option =~ ^--[a-z-]+$ ]]; then
    pattern="s/^  $option=\([a-z-]*|[a-z|-]*\) .*/\1/p"
  else
    # A project's operand; "-o default" offers directories when no project matches.
    [[ ${command[*]} != project ]] || mapfile -t COMPREPLY < <(compgen -f -X '!*.everest' -- "$word")
    return 0
  fi
  local offers
  offers=$(LC_ALL=C.UTF-8 LANGUAGE='' "${program/#\~/$HOME}" "${command[@]}" --help 2>/dev/null |
    sed -n "$pattern")
  mapfile -t COMPREPLY < <(compgen -W "${offers//|/ }" -- "$word")
}

complete -o default -F _everest everest everest-cli
