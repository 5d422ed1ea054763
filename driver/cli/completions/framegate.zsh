#compdef framegate
_framegate() {
  local -a offers
  offers=(${(f)"$($words[1] completions zsh --after "${words[1,CURRENT-1]}")"})
  [[ $PREFIX == -* ]] || offers=(${offers:#-*})
  compadd -a offers || _files
}
if [[ $funcstack[1] == _framegate ]]; then _framegate; else compdef _framegate framegate; fi
