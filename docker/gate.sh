#!/bin/bash
# gate.sh [ARGUMENT...]
# The reference suite: on this machine where it can run, and otherwise in the image.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${BUILD:-build}

running_engine() {
  local engine
  for engine in ${ENGINE:-docker podman}; do
    "$engine" info >/dev/null 2>&1 && echo "$engine" && return
  done
  return 1
}

bubblewrap_works() {
  bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null
}

if [[ -z ${ENGINE:-} ]] && cmake/packages.sh run build; then
  # With no engine either, framegate itself says what would make the fence work.
  if [[ $* == *--fence* ]] || bubblewrap_works || ! engine=$(running_engine); then
    "${MAKE:-make}" --no-print-directory all
    exec "$build/framegate" run --against-on-drift "$@"
  fi
elif ! engine=$(running_engine); then
  echo "With ${ENGINE:-Docker or Podman} running, the gate needs nothing else on this machine." >&2
  exit 3
fi

echo "Building and running the gate in a $engine image."
"$engine" build --file docker/Dockerfile --target build --tag framegate-gate .

options=(--user "$(id -u):$(id -g)")
info=$("$engine" info 2>/dev/null)
if [[ $info == *buildahVersion* ]]; then # Podman, under either name
  ((EUID == 0)) || options+=(--userns keep-id)
elif [[ $info == *rootless* ]]; then # where the caller is id 0
  options=(--user 0:0)
fi
mkdir -p test-results
# The container is the fence. It has a copy of the checkout, and ends when its input does: that is
# when this script ends, even by SIGKILL.
"$engine" run --rm --interactive --init --read-only --network none --cap-drop ALL \
  --security-opt no-new-privileges --security-opt label=disable \
  --memory 4g --memory-swap 4g --shm-size 4g --pids-limit 2048 --tmpfs /tmp:rw,exec,mode=1777 \
  --env CI --env AF_UPDATE_GOLDENS --env AF_PERF_RECORD "${options[@]}" \
  --volume "$PWD/test-results:/src/test-results" framegate-gate \
  bash -c '{ cat; kill $$; } <&0 & exec build/framegate run --fence none --no-build "$@"' - "$@" \
  < <(while kill -0 $$ 2>/dev/null; do sleep 1; done 2>&-)
