# The server waits 20 ms, and says how long it truly held each order.

services:
  relay: node ../../tests/e2e/programs/relay.cjs ${{ relay.port }}

vars: { clients: 1000 }

scenarios:
  - name: delay
    samples: 1
    steps:
      - connect: ${{ relay.url }}
      - background:
          count: ${{ clients }}
          every: 1s
          keep_up: 90%
          first: { connect: "${{ relay.url }}" }
          do: [ { send: ping }, { await: ping } ]
      - rounds:
          name: delay
          count: 200
          gap: 20ms
          budget: none
          cohorts:
            socket: { send: { json: { after: 20, reply: { id: "${{ turn }}", held_ms: 0 } } } }
            broadcast:
              http:
                post: ${{ relay.url }}
                json: { after: 20, say: [ { id: "${{ turn }}", held_ms: 0 } ] }
          milestones:
            answer: { client: main, stages: held_ms }
