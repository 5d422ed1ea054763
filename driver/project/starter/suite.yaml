# A framegate suite. `framegate run` runs it, and `framegate schema` gives editors completion.

@APP@
scenarios:
  # Stills are compared with the pictures in goldens/. `framegate approve` accepts new ones.
  - name: home
    matrix: { theme: [light, dark] }
    browser: { url: "${{ app.url }}/", theme: "${{ theme }}" }
    steps:
      # - click: { role: button, name: Settings }
      - still: home-${{ theme }}

  # `framegate run --against main` compares timings with another commit's.
  - name: speed
    samples: 5
    browser: {}
    steps:
      - measure:
          name: load_ms
          do: { goto: "${{ app.url }}/" }
          until: { js: "location.protocol == 'http:' && document.readyState == 'complete'" }
          budget: none # Remove this, run, and store a baseline with `framegate approve --budgets`.

  # - name: help
  #   terminal: { run: ./my-program, size: 80x24 }
  #   steps:
  #     - wait: { text: Ready }
  #     - still: first-screen
