defaults: { timeout: 5m, samples: 3 }
services:
  site: { serve: app }

flows:
  time:
    - measure:
        name: ${{ name }}_ms
        budget: none
        stat: median
        do: { run: { command: [sh, -c, "${{ line }}"], cwd: "${{ folder }}", exit: [0, 1] } }
  step:
    - measure: { name: "${{ name }}_ms", budget: none, stat: median, do: { use: "${{ flow }}" } }
  lay out:
    - run: cp -r app ${{ folder }}; seq ${{ count }} > ${{ folder }}/list.txt
  css: [expect: "#b900"]
  text: [expect: { text: Row 900. }]
  role: [expect: { role: button, name: Open 900. }]
  label: [expect: { label: Name 900. }]
  click: [click: { role: button, name: Open 900. }, wait: { css: output, contains: b900 }]
  fill: [fill: { label: Name 900., value: a }, wait: output]

scenarios:
  - name: start
    samples: 9
    matrix:
      case:
        - { name: version, line: framegate --version }
        - { name: doctor, line: framegate doctor }
        - { name: init, line: rm -f framegate.yaml; framegate init }
        - { name: run_unfenced, line: "framegate run suite.yaml --only command --fence none" }
        - { name: run_fenced, line: "framegate run suite.yaml --only command" }
    steps:
      - use: { flow: lay out, with: { folder: "${{ scratch }}/app", count: 1 } }
      - use: { flow: time, with: { name: "${{ case.name }}", line: "${{ case.line }}", folder: "${{ scratch }}/app" } }

  - name: load
    matrix: { count: [1000, 10000] }
    steps:
      - use: { flow: lay out, with: { folder: "${{ scratch }}/app", count: "${{ count }}" } }
      - use: { flow: time, with: { name: "load_3x${{ count }}", line: framegate scope suite.yaml, folder: "${{ scratch }}/app" } }

  - name: review
    samples: 1
    matrix:
      count: [120, 1200]
      kind: [terminal, page]
    vars: { folder: "${{ scratch }}/app", size: "${{ kind }}_${{ count }}" }
    steps:
      - use: { flow: lay out }
      - use: { flow: time, with: { name: "first_${{ size }}", line: "framegate run suite.yaml --only ${{ kind }} --out first" } }
      - use: { flow: time, with: { name: "approve_${{ size }}", line: framegate approve first --suite suite.yaml } }
      - use: { flow: time, with: { name: "pass_${{ size }}", line: "framegate run suite.yaml --only ${{ kind }} || exit 3" } }
      - run:
          command: for part in 1 2; do framegate run suite.yaml --only ${{ kind }} --var text=other --advisory --shard $part/2 --out $part; done
          cwd: ${{ folder }}
      - use: { flow: time, with: { name: "merge_${{ size }}", line: framegate merge 1 2 --out whole } }
      - use: { flow: time, with: { name: "check_${{ size }}", line: framegate check whole } }
      - use: { flow: time, with: { name: "report_${{ size }}", line: framegate report whole } }

  - name: targets
    matrix:
      rows: [1000, 10000]
      flow: [css, text, role, label, click, fill]
    browser: ${{ site.url }}/rows.html?all&rows=${{ rows }}
    steps:
      - wait: output
      - use: { flow: step, with: { name: "${{ flow }}_5x${{ rows }}" } }

  - name: sample runs
    fixture: true
    steps: [run: "../../build/sample_runs ${{ work }}"]

  - name: open
    samples: 9
    browser: {}
    steps:
      - measure:
          name: open_report_5000_ms
          do: { goto: "file://${{ work }}/large/report.html" }
          from: navigation
          until: { css: .findings li, nth: 0 }
          budget: { limit: 1000 }
