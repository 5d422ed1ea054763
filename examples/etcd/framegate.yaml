# Gates an etcd configuration: how soon a write is answered, and reaches 50 watchers. Takes `etcd`
# from PATH.

services:
  etcd:
    run: >-
      etcd --data-dir ${{ work }}/data --listen-peer-urls http://127.0.0.1:2380
      --listen-client-urls ${{ etcd.url }} --advertise-client-urls ${{ etcd.url }}
    ready: { http: "${{ etcd.url }}/health", json: { health: "true" } }

scenarios:
  - name: watch
    samples: 1
    steps:
      # Keys and values are in base64: am9i is "job".
      - connect: { url: "${{ etcd.url }}/v3/watch", client: watcher, count: 50 }
      - send: { client: watcher-*, json: { create_request: { key: am9i } } }
      - await: { client: watcher-*, json: { result: { created: true } } }
      - background:
          count: 10
          every: 100ms
          do: { http: { post: "${{ etcd.url }}/v3/kv/range", json: { key: am9i } } }
      - rounds:
          name: etcd
          count: 25
          concurrent: 2
          gap: 20ms
          cohorts:
            put:
              - http:
                  post: ${{ etcd.url }}/v3/kv/put
                  json: { key: am9i, value: ZG9uZQ== }
                  save: { id: header.revision }
          join: result.events.0.kv.mod_revision
          stat: median
          milestones:
            reply: { reply: true }
            first_watcher: { client: watcher-* }
            last_watcher: { client: watcher-*, all: true }
