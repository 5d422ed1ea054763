#!/bin/sh
# Stands in for a development server: a fixed request log.
printf '%b\n' \
  '\033[1;34mgateway\033[0m 2.8.1 \033[2mdevelopment\033[0m' \
  '\033[2mlistening on\033[0m \033[4;36mlocalhost:8080\033[0m' \
  '' \
  '\033[32m200\033[0m GET  /health           \033[2m  1 ms\033[0m' \
  '\033[32m200\033[0m GET  /v2/orders        \033[2m 18 ms\033[0m' \
  '\033[32m201\033[0m POST /v2/orders        \033[2m 42 ms\033[0m' \
  '\033[36m304\033[0m GET  /v2/catalog       \033[2m  3 ms\033[0m' \
  '\033[33m404\033[0m GET  /v2/orders/9917   \033[2m  2 ms\033[0m' \
  '\033[33m429\033[0m POST /v2/login         \033[2m  1 ms\033[0m' \
  '\033[31m502\033[0m POST /v2/refunds       \033[1;31m904 ms\033[0m' \
  '    \033[3mledger timed out, trying again\033[0m' \
  '\033[32m201\033[0m POST /v2/refunds       \033[2m 61 ms\033[0m' \
  '' \
  'Waiting for requests.'
exec cat >/dev/null
