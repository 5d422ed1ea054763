#!/bin/sh
# A real shell, with a prompt that is the same for every user.
echo 'A plain shell. Type exit to close it.'
PS1='$ ' exec sh -i
