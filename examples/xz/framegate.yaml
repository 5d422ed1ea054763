# Gates the settings that a release is packed with: speed, memory and size. Takes `xz` from PATH.

vars: { level: 1 }

scenarios:
  - name: pack
    vars: { rows: 400000 }
    smoke: { rows: 100 }
    steps:
      - prepare: { run: "seq -f 'order %.0f has shipped' ${{ rows }} >${{ scratch }}/orders" }
      - measure:
          do: { run: "xz -${{ level }} --threads=1 --keep ${{ scratch }}/orders" }
          stat: median
          metrics:
            pack_ms: {}
            pack_cpu_ms: { value: cpu_time }
            pack_rss: { value: peak_rss, budget: { limit: 20000000 } }
            pack_rate:
              value: { throughput: { file: "${{ scratch }}/orders" } }
              budget: { tolerance: 50% }
      - measure: { name: packed_bytes, files: "${{ scratch }}/orders.xz" }
      - run:
          command: xz --decompress --stdout orders.xz >unpacked
          cwd: ${{ scratch }}
          memory_cap: 32MiB
          files: { path: unpacked, same_as: orders }
