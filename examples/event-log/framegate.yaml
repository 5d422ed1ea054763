# Gates how a viewer opens a long event log: time by phase, memory, and growth with the log's size.

vars: { events: 127400, tenth: 12740, heap_mb: 128 }

scenarios:
  - name: logs
    fixture: true
    smoke: &tiny { events: 200, tenth: 20 }
    steps:
      - run: node generate.mjs ${{ events }} >${{ work }}/large.log
      - run: node generate.mjs ${{ tenth }} >${{ work }}/small.log

  - name: first open
    smoke: *tiny
    steps:
      - measure:
          do:
            run:
              command: &open node --expose-gc open.mjs ${{ work }}/large.log ${{ scratch }}/index
              stdout: { json: { events: "${{ events }}", cached: false } }
          stat: median
          metrics:
            first_ms: {}
            first_read_ms: { value: { json: phases.read } }
            first_parse_ms: { value: { json: phases.parse } }
            first_index_ms: { value: { json: phases.index } }
            first_render_ms: { value: { json: phases.render } }
            first_retained_bytes: { value: { json: retained }, budget: { limit: 24000000 } }
      - measure:
          name: small_ms
          stat: median
          do:
            run:
              command: node --expose-gc open.mjs ${{ work }}/small.log ${{ scratch }}/small
              stdout: { json: { events: "${{ tenth }}" } }
      # Ten times the events may take twelve times as long, on any machine.
      - measure: { name: scaling, ratio: [first_ms, small_ms], budget: { limit: 12 } }

  - name: reopen
    smoke: *tiny
    steps:
      - prepare: { run: *open }
      - measure:
          do: { run: { command: *open, stdout: { json: { events: "${{ events }}", cached: true } } } }
          stat: median
          metrics:
            reopen_ms: {}
            reopen_read_ms: { value: { json: phases.read } }
            reopen_parse_ms: { value: { json: phases.parse } }
            reopen_index_ms: { value: { json: phases.index } }
            reopen_render_ms: { value: { json: phases.render } }
            reopen_retained_bytes: { value: { json: retained }, budget: { limit: 24000000 } }

  - name: heap cap
    smoke: *tiny
    steps:
      - run:
          command: *open
          env: { NODE_OPTIONS: "--max-old-space-size=${{ heap_mb }}" }
          memory_cap: { own: true }
          stdout: { json: { events: "${{ events }}" } }
