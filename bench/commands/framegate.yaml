scenarios:
  - name: time
    samples: 50
    warmup: 5
    steps:
      - measure: { name: time, do: { run: [seq, "1"] }, budget: none }

  - name: memory
    samples: 15
    matrix: { size: [1K, 16M, 256M] }
    steps:
      - measure:
          name: memory_${{ size }}
          do: { run: [dd, if=/dev/zero, "bs=${{ size }}", count=1, status=none] }
          value: peak_rss
          budget: none
