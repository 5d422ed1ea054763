#!/bin/bash
# steps.sh name|build|scope|gate
# The steps of action.yml, in a file so that they can be linted and tested.
set -euo pipefail

source=$(cd "$(dirname "$0")/../../.." && pwd)
cache=$RUNNER_TEMP/framegate
program=${PROGRAM:-$cache/host/framegate}

# The cache key: all that the programs and the image are made from.
name() {
  local sum
  sum=$({
    cd "$source"
    find CMakeLists.txt Makefile package-lock.json cmake docker driver tmux -type f -print0 |
      LC_ALL=C sort -z | xargs -0 sha256sum
    echo "$PACKAGES/$SNAPSHOT"
  } | sha256sum)
  echo "key=framegate-$(uname -m)-${sum%% *}" >>"$GITHUB_OUTPUT"
  echo "$cache/host" >>"$GITHUB_PATH"
}

# framegate runs on the runner, where the app's build tools are, and its worker in the image.
build() {
  mkdir -p "$cache"
  make -C "$source" image
  make -C "$source" image TAG=framegate-host ARGS="--target host --output '$cache/host'"
  docker save --output "$cache/image.tar" framegate
}

# A checkout has one commit unless asked for more. Where this fails, `scope` runs the gate.
fetch() {
  git cat-file -e "$1^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$1" || true
}

scope() {
  local decision
  [[ -z $BASE ]] || fetch "$BASE"
  decision=$("$program" scope "$SUITE" --base "$BASE")
  echo "$decision"
  if [[ $decision == skip* ]]; then
    echo "run=false" >>"$GITHUB_OUTPUT"
    echo "framegate was skipped: the suite watches none of the changed files." \
      >>"$GITHUB_STEP_SUMMARY"
  else
    echo "run=true" >>"$GITHUB_OUTPUT"
  fi
}

gate() {
  local folder options status=0
  folder=$(mktemp -d "$RUNNER_TEMP/framegate-run-XXXXXX")
  echo "folder=$folder" >>"$GITHUB_OUTPUT"
  read -rd '' -a options <<<"$ARGUMENTS" || true
  if [[ -z $PROGRAM ]]; then
    docker load --quiet --input "$cache/image.tar"
    options+=(--fence docker)
  fi
  # GitHub's merge commit can rest on a newer base than the event names.
  if [[ ${GITHUB_EVENT_NAME:-} == pull_request && $AGAINST == "$BASE" &&
    $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
    AGAINST=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
  fi
  if [[ -n $AGAINST ]]; then
    fetch "$AGAINST"
    options+=(--against "$AGAINST")
  fi
  # framegate writes the job summary and the annotations itself.
  # Five minutes short of the job's limit, which leaves time to upload what there is.
  timeout --kill-after=1m 35m "$program" run "$SUITE" --out "$folder" "${options[@]}" || status=$?
  if ((status == 124 || status == 137)); then
    echo "::error::framegate did not finish in 35 minutes. Split the suite with --shard."
  fi
  return $status
}

"$1"
