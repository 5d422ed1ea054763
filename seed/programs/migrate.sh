#!/bin/sh
# Stands in for a database tool: a fixed table of migrations, and a question.
printf '%b\n' \
  '\033[1mMigrations\033[0m for \033[36mledger_dev\033[0m' \
  '' \
  '┌──────┬────────────────────┬─────────┐' \
  '│ \033[1mStep\033[0m │ \033[1mName\033[0m               │ \033[1mState\033[0m   │' \
  '├──────┼────────────────────┼─────────┤' \
  '│ 0041 │ create_invoices    │ \033[32mapplied\033[0m │' \
  '│ 0042 │ index_by_customer  │ \033[32mapplied\033[0m │' \
  '│ 0043 │ add_currency       │ \033[32mapplied\033[0m │' \
  '│ 0044 │ backfill_currency  │ \033[33mpending\033[0m │' \
  '└──────┴────────────────────┴─────────┘' \
  '' \
  '\033[34m██████████████████\033[0m\033[2m░░░░░░\033[0m 3 of 4' \
  ''
while printf 'Apply the pending step? [y/N] ' && read -r _; do
  echo 'This is a dry run. Nothing was changed.'
done
