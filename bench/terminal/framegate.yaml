scenarios:
  - name: delay
    matrix: { ms: [0, 5, 10, 20, 50, 200] }
    samples: 25
    terminal: perl delay.pl ${{ ms }}
    steps:
      - wait: ready
      - measure: { name: "delay_${{ ms }}", do: { press: x }, until: answer 1., budget: none }
