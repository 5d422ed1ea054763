#!/bin/bash
# packages.sh [--list] GROUP...
# Installs what is missing of those groups of docker/packages.txt. On any system but Debian 12 it
# names what is missing, and fails.
set -euo pipefail
shopt -s globstar 2>/dev/null || true # macOS has bash 3

wanted() {
  local group package signs
  while read -r group package signs; do
    if [[ -n $package && " $* " == *" $group "* ]]; then
      echo "$package $signs"
    fi
  done <"$(dirname "$0")/../docker/packages.txt"
}

has_sign() {
  local signs sign file
  IFS='|' read -ra signs <<<"$1"
  for sign in "${signs[@]}"; do
    if [[ $sign == */* ]]; then
      for file in $(eval echo "/usr/$sign"); do
        [[ -e $file ]] && return
      done
    elif command -v "$sign" >/dev/null; then
      return
    fi
  done
  return 1
}

# A program from elsewhere will do: Debian's npm, for one, conflicts with other builds of Node.
debian_has() {
  [[ $installed == *" $1 installed"* ]] || { [[ ${2%%|*} != */* ]] && has_sign "${2%%|*}"; }
}

if [[ $1 == --list ]]; then
  wanted "$@" | cut -d' ' -f1
  exit
fi

installed=
if grep -qsx ID=debian /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; then
  installed=$(dpkg-query --show --showformat=' ${Package} ${db:Status-Status}')
fi

missing=()
report=
while read -r package signs; do
  if [[ -n $installed ]]; then
    debian_has "$package" "$signs" && continue
  else
    has_sign "$signs" && continue
  fi
  missing+=("$package")
  report+=$(printf '\n  %-28s (%s)' "$package" "${signs%%|*}")
done < <(wanted "$@")

((${#missing[@]} > 0)) || exit 0

if [[ -z $installed ]]; then
  echo "These are missing. The names are Debian 12's; install this system's like of them:$report" >&2
  exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. As root, run:" >&2
    echo "  apt-get update && apt-get install ${missing[*]}" >&2
    exit 1
  fi
  apt=(sudo "${apt[@]}")
fi
echo "Installing with apt-get: ${missing[*]}"
"${apt[@]}" update || echo "Some package lists could not be updated; going on with the rest."
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
