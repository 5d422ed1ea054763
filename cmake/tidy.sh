#!/bin/bash
# tidy.sh BUILD_FOLDER FILE
# clang-tidy on one file, unless it has passed with the same settings, text and project headers.
# Passes are remembered outside the checkout, so every clone shares them.
set -euo pipefail
build=$1
file=$2
tidy=clang-tidy-22

flags=$(grep -F -- "-c $PWD/$file\"" "$build/compile_commands.json" || true)
key=$({
  stat -Lc '%s %Y' "$(command -v $tidy)"
  echo "$file ${flags//$PWD/}"
  cat .clang-tidy "$file"
} | sha256sum)
passes=${XDG_CACHE_HOME:-$HOME/.cache}/framegate/tidy/${key%% *}

for pass in "$passes"/*; do
  sha256sum --check --status "$pass" 2>/dev/null && exit
done

log=$(mktemp)
trap 'rm -f "$log"' EXIT
# -H lists the headers that were read.
if ! $tidy -p "$build" --quiet --extra-arg=-H --extra-arg=-Wno-error \
  --extra-arg=-Wno-unknown-warning-option "$file" >"$log" 2>&1; then
  grep -vE '^\.+ /|warnings? generated' "$log"
  exit 1
fi
sums=$({
  echo "$file"
  sed -n "s|^\.\.* $PWD/||p" "$log" | sort -u
} | xargs -d '\n' sha256sum)
name=$(sha256sum <<<"$sums")
mkdir -p "$passes"
echo "$sums" >"$passes/${name%% *}"
