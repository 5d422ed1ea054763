#!/bin/sh
# Stands in for a test runner in watch mode: the same report again on every Enter.
report() {
  printf '%b\n' \
    '\033[1;7;36m RUN \033[0m 5 files' \
    '' \
    ' \033[32m✓\033[0m cart/total.test.ts \033[2m(14)\033[0m' \
    ' \033[32m✓\033[0m cart/coupon.test.ts \033[2m(9)\033[0m' \
    ' \033[32m✓\033[0m tax/rates.test.ts \033[2m(11)\033[0m' \
    ' \033[33m↓\033[0m tax/legacy.test.ts \033[2m(2 skipped)\033[0m' \
    ' \033[31m✗\033[0m refund/partial.test.ts \033[2m(4)\033[0m' \
    '' \
    '\033[1;7;31m FAIL \033[0m keeps the shipping fee' \
    '  \033[32mexpected  12.40\033[0m' \
    '  \033[31mreceived  17.35\033[0m' \
    '  \033[2mat\033[0m \033[4mrefund/partial.test.ts:58\033[0m' \
    '' \
    'Tests  \033[1;31m1 failed\033[0m, \033[1;32m37 passed\033[0m, \033[33m2 skipped\033[0m' \
    '\033[2mWatching. Press Enter to run again.\033[0m'
}
report
while read -r _; do
  report
done
