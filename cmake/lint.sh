#!/bin/bash
# lint.sh check|format BUILD_FOLDER [PATH...]
# Runs every linter, or the formatter, on the files under those paths that git does not ignore.
set -uo pipefail
mode=$1
build=$2
shift 2
paths=("$@")
failed=()

files() {
  git ls-files --cached --others --exclude-standard --deduplicate -- "${paths[@]}" |
    grep -vxFf <(git ls-files --deleted) | grep -E "$1"
}

scripts() {
  files '(\.sh|/[^./]+)$' | while read -r file; do
    [[ -f $file ]] && head -n 1 "$file" | grep -qE '^#!.*[/ ](ba)?sh\b' && echo "$file"
  done
}

# run NAME FILES COMMAND...
run() {
  [[ -n $2 ]] || return 0
  echo "$1"
  xargs -d '\n' "${@:3}" <<<"$2" || failed+=("$1")
}

# check_types CONFIG PATTERN FOLDER_WITH_PACKAGES
check_types() {
  [[ -n $(files "$2") ]] || return 0
  if [[ $3/package-lock.json -nt $3/node_modules/.package-lock.json ]]; then
    npm ci --prefix "$3" --ignore-scripts --no-audit --no-fund --loglevel=error
  fi
  run "tsc $1" "$1" node_modules/.bin/tsc --project
}

if [[ $mode == format ]]; then
  run clang-format "$(files '\.(cpp|h)$')" clang-format-19 -i
else
  run clang-format "$(files '\.(cpp|h)$')" clang-format-19 --dry-run --Werror
  run shellcheck "$(scripts)" shellcheck
  run eslint "$(files '\.[cm]?jsx?$')" node_modules/.bin/eslint --max-warnings=0
  check_types tsconfig.json '^(driver|seed)/.*\.js$' seed/web
  check_types bench/tsconfig.json '^bench/.*\.js$' bench
  run clang-tidy "$(files '\.cpp$')" -n 1 -P "${JOBS:-$(nproc)}" cmake/tidy.sh "$build"
fi

if ((${#failed[@]} > 0)); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
