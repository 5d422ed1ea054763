#!/bin/bash
# bundle.sh BUILD_FOLDER OUT
# Copies the programs with every library but the C and C++ ones, which the host has.
set -euo pipefail

mkdir -p "$2/lib"
for program in framegate framegate-driver framegate-keeper framegate-vision.so; do
  install -s "$1/$program" "$2"
  ldd "$1/$program" |
    awk '$3 ~ /^\// && $1 !~ /^lib(c|m|resolv|stdc\+\+|gcc_s)\.so/ { print $3 }' |
    xargs -r cp -L -t "$2/lib"
  # Unlike LD_LIBRARY_PATH, this does not reach the suite's own commands.
  patchelf --force-rpath --set-rpath "\$ORIGIN/lib" "$2/$program"
done
