services:
  site: { serve: . }
  app:
    run: >-
      ../../build/seed/switchyardd --home ${{ work }}/yard --port ${{ app.port }} --programs programs
    ready: { http: "${{ app.url }}/v1/health" }

defaults: { samples: 25 }

# Each pass takes every delay, so that a machine which slows down slows them all. The first, 1,
# only warms the page up.
flows:
  in-page:
    - eval: "answerAfter(${{ ms }})"
    - &settle { eval: "new Promise((done) => setTimeout(done, 60))" }
    - measure:
        name: ${{ with }}_${{ ms }}
        do: { press: x }
        until: &done { css: output, equals: done }
        budget: none
  in-xterm:
    - type: "${{ ms }}"
    - *settle
    - measure:
        name: xterm_${{ ms }}_${{ order.name }}
        do: { press: x }
        until: { css: .xterm-rows, contains: "after ${{ ms }}." }
        budget: none

scenarios:
  - name: page
    matrix: { with: [nothing, spinner, loop] }
    browser: ${{ site.url }}/delay.html?with=${{ with }}
    steps:
      - use: { flow: in-page, with: { ms: 1 } }
      - use: { flow: in-page, with: { ms: 10 } }
      - use: { flow: in-page, with: { ms: 0 } }
      - use: { flow: in-page, with: { ms: 50 } }
      - use: { flow: in-page, with: { ms: 5 } }
      - use: { flow: in-page, with: { ms: 200 } }
      - use: { flow: in-page, with: { ms: 20 } }

  # An answer's place in the order can sway its time, so each delay takes each place.
  - name: xterm-${{ order.name }}
    samples: 8
    matrix:
      order:
        - { name: a, ms: [10, 0, 50, 5, 200, 20] }
        - { name: b, ms: [0, 50, 5, 200, 20, 10] }
        - { name: c, ms: [50, 5, 200, 20, 10, 0] }
        - { name: d, ms: [5, 200, 20, 10, 0, 50] }
        - { name: e, ms: [200, 20, 10, 0, 50, 5] }
        - { name: f, ms: [20, 10, 0, 50, 5, 200] }
    browser: {}
    steps:
      - http:
          post: ${{ app.url }}/v1/sessions
          json: { name: delay, project: bench, program: delay }
          save: { id: id }
      - goto: ${{ app.url }}/#/${{ id }}
      - wait: { all: ["[data-sync=settled]", { css: .xterm-helper-textarea, focused: true }] }
      - wait: { css: .xterm-rows, contains: ready }
      - use: { flow: in-xterm, with: { ms: 1 } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.0 }}" } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.1 }}" } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.2 }}" } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.3 }}" } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.4 }}" } }
      - use: { flow: in-xterm, with: { ms: "${{ order.ms.5 }}" } }
      - http: { delete: "${{ app.url }}/v1/sessions/${{ id }}" }

  - name: cost
    matrix: { with: [blur, rows] }
    browser: ${{ site.url }}/delay.html?with=${{ with }}
    steps:
      - *settle
      - measure: { name: "${{ with }}", do: { press: x }, until: *done, budget: none }

  - name: counting
    browser: ${{ site.url }}/delay.html?with=rows
    steps:
      - *settle
      - measure:
          name: rows_counted
          do: { press: x }
          until: { all: [*done, { css: .row, count: 10000 }] }
          budget: none

  - name: busy
    matrix: { with: [spinner, loop] }
    samples: 1
    browser: ${{ site.url }}/delay.html?with=${{ with }}
    steps:
      - run: &ticks awk '/^cpu / { print $2 + $3 + $4 }' /proc/stat >> ${{ scratch }}/ticks
      - measure:
          name: idle_${{ with }}
          do: { eval: "setTimeout(onkeydown, 3000)" }
          until: *done
          budget: none
      - run: *ticks
      - measure:
          name: cores_${{ with }}
          do: { run: "awk '{ used = $1 - used } END { print \"{\\\"cores\\\":\" used / 300 \"}\" }' ${{ scratch }}/ticks" }
          value: { json: cores }
          budget: none
