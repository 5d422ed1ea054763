# Gates how soon a turn starts and streams on a busy Switchyard daemon with a long history.

build:
  - make -C ../.. app

vars:
  bin: ${{ root }}/../../build/seed
  recall: 8

services:
  model:
    mock: { delay: 200ms, stream: [Looking, " at", " the", " tests."], interval: 10ms }
  yard:
    run: >-
      ${{ bin }}/switchyardd --home ${{ work }}/home --port ${{ yard.port }}
      --upstream ${{ model.url }}/complete --recall ${{ recall }}
    ready: { http: "${{ yard.url }}/v1/health" }
    profiler: [strace, -c, -o, "${{ yard.profile }}/calls.txt"]

scenarios:
  - name: history
    fixture: true
    vars: { sessions: 10800, mib: 128 }
    smoke: { sessions: 20, mib: 1 }
    steps:
      - stop: yard
      - run: >-
          ${{ bin }}/switchyard-seed --home ${{ work }}/home
          --count ${{ sessions }} --transcripts-mib ${{ mib }}
      - start: yard
      - http: { get: "${{ yard.url }}/v1/health", response: { json: { sessions: "${{ sessions }}" } } }

  - name: session start
    samples: 1
    vars: { clients: 65, rounds: 10 }
    smoke: { clients: 2, rounds: 1 }
    steps:
      - background:
          count: ${{ clients }}
          every: 1s
          first: { connect: "${{ yard.url }}/v1/events" }
          do:
            - send: { json: { type: recent } }
            - await: { json: { type: sessions } }
      - connect: { url: "${{ yard.url }}/v1/events", client: subscriber, count: 8 }
      - send: { client: subscriber-*, json: { type: subscribe } }
      - await: { client: subscriber-*, json: { type: subscribed } }
      - rounds:
          name: start
          count: ${{ rounds }}
          concurrent: 4
          gap: 20ms
          cohorts:
            fresh:
              - http:
                  post: ${{ yard.url }}/v1/turns
                  json: { prompt: Explain the migrations }
                  save: { id: turn, session: session }
            warm:
              - http:
                  post: ${{ yard.url }}/v1/turns
                  json: { prompt: Now the tests, session: "${{ session }}" }
                  save: { id: turn }
          join: turn
          failure: { json: { type: turn.failed } }
          stat: p90
          milestones:
            reply: { reply: true }
            accepted: { client: subscriber-*, json: { type: turn.accepted } }
            started: { client: subscriber-*, json: { type: turn.started } }
            upstream: { mock: model }
            first_token: { client: subscriber-*, json: { type: turn.delta, index: 0 } }
            completed:
              { client: subscriber-*, all: true, json: { type: turn.completed }, stages: stages }
