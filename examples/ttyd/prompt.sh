#!/bin/sh
# The program behind the web terminal. The PTY echoes each key.
while printf '\033[1;32mready>\033[0m ' && read -r line; do
  printf 'you typed: %s\n' "$line"
done
