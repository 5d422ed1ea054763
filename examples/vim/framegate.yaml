# Gates a vim configuration: its colours, and how soon Escape leaves insert mode.

defaults:
  terminal: { run: vim -N -u vimrc -c 'set noreadonly' orders.sql, size: 80x24 }

scenarios:
  - name: editing
    terminal: {}
    steps:
      - wait: { text: LIMIT 10 }
      - type: /orders
      - press: Enter
      # Vim always has a timer due, so a still would wait a whole second to be sure of rest.
      - still: { name: search, rest: 200ms }
      - press: [V, j, j]
      - wait: { text: VISUAL LINE }
      - still: { name: selection, rest: 200ms }
      - press: Escape
      - type: ":vsplit"
      - press: Enter
      - wait: { matches: 'orders\.sql +orders\.sql' }
      - still: { name: split, rest: 200ms }
      - type: ":qa"
      - press: Enter
      - expect: { exit: 0 }

  - name: typing
    terminal: {}
    steps:
      - wait: { text: LIMIT 10 }
      - measure: { name: insert_ms, do: { press: O }, until: { text: INSERT } }
      - measure: { name: echo_ms, do: { press: "@" }, until: { row: 0, contains: "@" } }
      - measure: { name: escape_ms, do: { press: Escape }, until: { not: { text: INSERT } } }
