#!/bin/sh
# Runs the program in tmux's pane. $1 is a folder with the script `program` and the FIFO `go`.
# Its start and end are told in the output itself, so they keep their place among the rest.

mark() {
  printf '\033]7770;%s\007' "$1"
}

# Control+c is for the program. The shell's own remarks, such as "Killed", stay off the screen.
trap : INT QUIT
exec 3>&2 2>/dev/null

mark ready
read -r _ <"$1/go"
# shellcheck source=/dev/null
(exec 2>&3 3>&- && . "$1/program")
mark "exit $?"

# When a pane ends, tmux drops the output that it has not yet passed on.
trap '' INT QUIT
exec sleep 2147483647
