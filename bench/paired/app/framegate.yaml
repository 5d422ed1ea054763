# Three ways into one app. Each does as many rounds of real work as rounds.json says, so that its
# timings have the machine's own noise.
services:
  site: { serve: . }

scenarios:
  - name: browser
    browser: { url: "${{ site.url }}/" }
    steps:
      - wait: { css: output, equals: ready }
      - measure: { name: browser_ms, do: { press: x }, until: { css: output, contains: done } }

  - name: tui
    terminal: { run: [perl, work.pl, tui], size: 80x24 }
    steps:
      - wait: { text: ready }
      - measure: { name: tui_ms, do: { press: Enter }, until: { text: done } }

  - name: command
    steps:
      - measure: { name: command_ms, do: { run: [perl, work.pl, command] } }
