#!/bin/sh
# A tab of the reference app that answers each key after the delay that was typed first.
read -r ms
exec perl ../terminal/delay.pl "$ms"
