#!/bin/sh
# Stands in for a coding agent: prints a fixed piece of work, then notes each line typed.
printf '%b\n' \
  '\033[1;35m◆ agent\033[0m \033[2mworking in storefront\033[0m' \
  '' \
  '\033[1m> Totals are a cent off with a coupon.\033[0m' \
  '' \
  '\033[32m●\033[0m Read \033[36msrc/cart/total.ts\033[0m' \
  '\033[32m●\033[0m Search \033[36mroundCents\033[0m \033[2m(4 matches)\033[0m' \
  '' \
  'Each line is rounded before the discount,' \
  'so the errors add up. Round once instead:' \
  '' \
  '\033[2m 41\033[0m   const net = lines' \
  '\033[2m 42\033[0m \033[31m-   .map((l) => round(l.price * k))\033[0m' \
  '\033[2m 42\033[0m \033[32m+   .map((l) => l.price * k)\033[0m' \
  '\033[2m 43\033[0m     .reduce(add, 0);' \
  '\033[2m 44\033[0m \033[31m- return net + tax;\033[0m' \
  '\033[2m 44\033[0m \033[32m+ return round(net + tax);\033[0m' \
  '' \
  '\033[32m●\033[0m Run \033[36mnpm test\033[0m \033[32m38 passed\033[0m' \
  '' \
  'Ready for the next instruction.'
while printf '\033[1;35m›\033[0m ' && read -r line; do
  printf 'Noted: %s\n' "$line"
done
