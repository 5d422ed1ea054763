# Gates a replay command over five workloads, each in batch and stream form. A shared machine
# can lose more speed than these tolerances allow: there, run it with `--against`.

scenarios:
  - name: replay
    matrix:
      load: [chat, tokens, code, unicode, large]
      form: [batch, stream]
    vars: { kib: 12000 }
    smoke: { kib: 4 }
    warmup: 1
    steps:
      - prepare: { run: "node generate.mjs ${{ load }} ${{ kib }} ${{ scratch }}" }
      - measure:
          do:
            run:
              command: node ${{ root }}/replay.mjs ${{ form }} recording transcript
              cwd: ${{ scratch }}
              files: { path: transcript, same_as: expected }
          stat: median
          metrics:
            ${{ load }}_${{ form }}_ms: { budget: { tolerance: 35% } }
            ${{ load }}_${{ form }}_rss: { value: peak_rss, budget: { tolerance: 25% } }
            ${{ load }}_${{ form }}_events:
              value: { throughput: { json: events } }
              budget: { tolerance: 30% }
