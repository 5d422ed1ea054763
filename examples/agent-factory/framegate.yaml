# The reference method, on Agent Factory. Takes `af` from PATH. It uses the default tmux socket, so
# never run this suite with `--fence none`.

time_scale: 2

fence:
  env:
    AGENT_FACTORY_HOME: /tmp/af   # short, because sockets live there
    AGENT_FACTORY_AUTO_UPDATE: "false"
    GIT_AUTHOR_NAME: test
    GIT_AUTHOR_EMAIL: test@example.com
    GIT_COMMITTER_NAME: test
    GIT_COMMITTER_EMAIL: test@example.com

vars: { repo: /tmp/shop }

services:
  af:
    before: [{ run: "./prepare.sh ${{ repo }} ${{ af.port }}" }]
    run: af --daemon
    ready: { http: "${{ af.url }}/v1/health", json: { data: { phase: ready } } }

flows:
  create:
    - run: af sessions create --repo ${{ repo }} --name ${{ name }} --program claude
  synced:
    - wait: "#app[data-af-resync-settled]"
  open-first:
    - click: { css: .af-row-title, text: checkout }
    - wait: { css: .xterm-rows, contains: Waiting for instructions }
  # A session reads "Working" for some seconds after any client has resized its terminal, and the
  # filter counts it so.
  shoot:
    - still: { name: "${{ name }}-${{ theme }}", mask: [&working { css: .af-row, text: checkout }] }
  rename-tab:
    - http:
        post: ${{ af.url }}/v1/RenameTab
        json: { title: checkout, tab_index: 1, new_name: "${{ name }}" }

setup:
  - use: { flow: create, with: { name: checkout } }
  - use: { flow: create, with: { name: invoices } }
  - use: { flow: create, with: { name: search } }
  - run: af sessions tab-create checkout --repo ${{ repo }} --name logs --command cat

scenarios:
  - name: create
    fixture: true
    browser: ${{ af.url }}/
    steps:
      - use: synced
      - click: .af-rail-new
      - fill: { label: Session title, value: refunds }
      - click: { role: button, name: Create, exact: true }
      - expect: { css: .af-row, text: Needs you, count: 4 }

  - name: scenes
    parallel: true
    matrix: { theme: [light, dark] }
    browser:
      url: ${{ af.url }}/
      theme: ${{ theme }}
      routes: [{ url: "**/v1/SuggestSessionName", patch: { data.name: returns } }]
    steps:
      - use: synced
      - use: { flow: shoot, with: { name: start } }
      - use: open-first
      - use: { flow: shoot, with: { name: terminal } }
      - click: { role: button, name: New tab }
      - use: { flow: shoot, with: { name: tab-menu } }
      - press: Escape
      - click: { role: button, name: Filter sessions }
      - still:
          name: filter-${{ theme }}
          mask: [*working, .af-filter-item-count]
      - press: Escape
      - click: .af-rail-new
      - use: { flow: shoot, with: { name: new-session } }
      - press: Escape
      - click: { role: tab, name: Tasks }
      - use: { flow: shoot, with: { name: tasks } }

  - name: screens
    terminal: &tui { run: af, cwd: "${{ repo }}", size: 120x40 }
    steps:
      - wait: { text: Sessions (4) }
      - still: { name: tui-start, mask: [{ row: 4, column: 27 }] }
      - press: ","
      - wait: { text: esc close }
      - still: tui-overlay

  - name: seed
    fixture: true
    steps:
      - stop: af
      - run: node seed.js 1000
      - start: af
      # Four agents and one more tab.
      - run: test "$(tmux list-sessions | wc -l)" -eq 5

  - name: web
    browser: { viewport: 1440x900 }
    steps:
      - use: { flow: rename-tab, with: { name: logs } }
      - measure:
          do: [{ goto: "${{ af.url }}/" }, { use: open-first }]
          metrics:
            rail_ms: { from: { response: "**/v1/Snapshot" }, until: { css: .af-row, count: 1000 } }
            terminal_surface_ms: { from: navigation, until: .xterm, budget: none }
            first_terminal_ms: { from: navigation, until: { css: .xterm-rows, matches: '\S' } }
            load_shift:
              value: layout_shift
              until: { all: ["#app[data-af-resync-settled]", { css: .xterm-rows, contains: Waiting }] }
            load_bytes: { value: bytes_transferred, until: { css: .xterm-rows, contains: Waiting } }
      - measure: { name: echo_ms, do: { press: "~" }, until: { css: .xterm-rows, contains: "~" } }
      - press: Control+u
      - wait: { not: { css: .xterm-rows, contains: "~" } }
      # Renamed while the page is cut off, so that only the resync can bring the new label.
      - route: { url: "**/v1/events*", fail: true }
      - drop: "**/v1/events*"
      - use: { flow: rename-tab, with: { name: renamed } }
      - measure:
          do: { unroute: "**/v1/events*" }
          until: { css: .af-tab-label, text: renamed }
          metrics:
            snapshot_shift: { value: layout_shift }
            snapshot_rail_ms: { from: { response: "**/v1/Snapshot" }, budget: none }

  - name: overlay
    terminal: *tui
    steps:
      - wait: { text: shop (1000) }
      - measure: { name: frame_ms, do: { press: "," }, until: { text: esc close } }
      - measure:
          name: key_render_ms
          do: { press: Escape }
          until: { all: [{ text: shop (1000) }, { not: { text: esc close } }] }
