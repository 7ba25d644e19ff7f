# shellcheck shell=bash
# Completes monitor-run, monitor-link and monitor-trace. Subcommands, options and choices are read
# from --help, so they always match the installed version. Anything else falls back to file names.

_lifeline_offer() { mapfile -t COMPREPLY < <(compgen "$@" -- "${COMP_WORDS[COMP_CWORD]}"); }

_lifeline_offer_section() {
  _lifeline_offer -W "$(sed -En "/^$1:/I,/^\$/s/^  ([a-z0-9]+) .*/\1/p" <<<"$2")"
}

_lifeline_complete() {
  local tool=("${1/#\~/$HOME}") i=1 help options
  COMPREPLY=()
  if [[ $1 == *monitor-trace ]]; then
    if ((COMP_CWORD == 1)) && [[ $2 != -* ]]; then
      _lifeline_offer_section Subcommands "$("${tool[@]}" --help)"
      return
    fi
    ((COMP_CWORD == 1)) || tool+=("${COMP_WORDS[i++]}")
  fi
  help=$("${tool[@]}" --help 2>/dev/null)
  options=$(grep -E '^ +-' <<<"$help")

  # Where a command follows, our options end at its first word.
  local runs_command='' option=''
  [[ ${tool[1]:-record} == record || ${tool[1]} == causal ]] && runs_command=yes
  for (( ; i < COMP_CWORD; ++i)); do
    case ${COMP_WORDS[i]} in
      =) ;;
      -*) option=$(grep -E -m1 -- "[ ,]${COMP_WORDS[i]//[^a-z-]/}(, *--[a-z-]+)? [A-Z]" <<<"$options") ;;
      *)
        [[ $runs_command && ! $option && ${COMP_WORDS[i - 1]} != = ]] && return
        option=''
        ;;
    esac
  done

  if [[ $option == *--format* ]]; then
    _lifeline_offer_section Formats "$help"
  elif [[ $2 == -* ]]; then
    _lifeline_offer -W "$(grep -oE -- '--[a-z][a-z-]*' <<<"$options" | sort -u)"
  elif [[ $runs_command && ! $option && $2 != */* ]]; then
    _lifeline_offer -c
  fi
}

complete -o default -F _lifeline_complete monitor-run monitor-link monitor-trace
