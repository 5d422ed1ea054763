#!/bin/sh
# Stands in for the coding agent: prints fixed text, then lets the terminal echo what is typed.
printf '\033[1;35mstand-in agent\033[0m\n\nWaiting for instructions.\n'
exec cat
