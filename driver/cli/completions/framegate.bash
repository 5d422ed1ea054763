# shellcheck shell=bash
_framegate() {
  local offers
  offers=$("${COMP_WORDS[0]}" completions bash --after "${COMP_WORDS[*]:0:COMP_CWORD}")
  # Options are offered once a dash is typed, so that file names complete otherwise.
  [[ ${COMP_WORDS[COMP_CWORD]} == -* ]] || offers=$(grep -v '^-' <<<"$offers")
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "${COMP_WORDS[COMP_CWORD]}")
}
complete -o default -F _framegate framegate
