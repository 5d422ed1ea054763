#!/bin/sh
# A tab of the reference app that answers each key after a known delay.
exec perl ../terminal/delay.pl
