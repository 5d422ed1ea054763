# Gates a program whose screen keeps changing. Masks cover the meters, and a filter keeps the
# list to processes that the suite starts.

services:
  short: [sleep, "1000"]
  long: [sleep, "2000"]

defaults:
  terminal: { run: htop, env: { HTOPRC: htoprc }, size: 100x32 }

scenarios:
  - name: screens
    terminal: {}
    steps:
      - wait: { text: F10Quit }
      - press: F4
      - type: sleep
      - press: Enter
      - wait: { row: -1, contains: FILTER }
      - still: { name: processes, mask: &meters [{ row: 1 }] }
      - press: F6
      - wait: { text: Sort by }
      - still: { name: sort-menu, mask: *meters }
      - press: [Escape, F2]
      - wait: { text: Display options }
      - still: { name: setup, mask: *meters }

  - name: help
    terminal: {}
    steps:
      - wait: { text: F10Quit }
      - measure: { name: help_ms, do: { press: F1 }, until: { text: Released under } }
      - measure: { name: return_ms, do: { press: Space }, until: { text: F10Quit } }
      - press: q
      - expect: { exit: 0 }
