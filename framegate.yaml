# The reference suite. It gates Switchyard, the app in seed/: first its looks with 4 sessions,
# then its looks and its speed with 1,000.

time_scale: 2
build: [make app]
paths: [seed/**, driver/**, tmux/**, docker/**, goldens/**, budgets/**, framegate.yaml]

defaults:
  samples: 5
  browser: { viewport: 1280x800, page_errors: fail }

services:
  app:
    run: build/seed/switchyardd --home ${{ work }}/yard --port ${{ app.port }}
    ready: { http: "${{ app.url }}/v1/health" }

setup:
  - http:
      post: ${{ app.url }}/v1/sessions
      json: { name: Fix coupon rounding, project: storefront, branch: fix/coupons, program: agent }
  - http: { post: "${{ app.url }}/v1/sessions/s1/tabs", json: { program: tests } }
  - http: { post: "${{ app.url }}/v1/sessions/s1/tabs", json: { program: shell } }
  - http:
      post: ${{ app.url }}/v1/sessions
      json: { name: API gateway, project: platform, program: server }
  - http:
      post: ${{ app.url }}/v1/sessions
      json: { name: Refund tests, project: payments, branch: partial-refunds, program: tests }

flows:
  synced:
    - wait: "[data-sync=settled]"
  agent-shown:
    - wait: { css: .xterm-rows, contains: › }
  open-agent:
    - click: "[data-id=s1]"
    - use: agent-shown
  menu:
    - click: { role: button, name: Session actions }
    - click: { css: .menu button, text: "${{ item }}" }
  rename-tab:
    - http: { patch: "${{ app.url }}/v1/sessions/s1/tabs/t2", json: { name: "${{ name }}" } }

scenarios:
  - name: create
    fixture: true
    browser: ${{ app.url }}/
    steps:
      - expect: { css: .row, count: 3 }
      - click: { role: button, name: New session }
      - fill: { css: "#new-session [name=name]", value: Ledger migration }
      - fill: { role: textbox, name: Project, value: payments }
      - select: { css: "#new-session select", value: migrate }
      - click: { role: button, name: Create session }
      - expect: { css: .xterm-rows, contains: "[y/N]" }
      - expect: { css: .row, count: 4 }

  # Scenes change nothing on the server, so they can overlap.
  - &scenes
    name: overview
    parallel: true
    matrix: { theme: [light, dark] }
    browser: &page
      url: ${{ app.url }}/
      theme: ${{ theme }}
      clock: 2025-03-04T10:00:00Z
      routes:
        - url: "**/v1/snapshot"
          patch: &times
            sessions.*.created_at: 2025-02-03T08:15:00Z
            sessions.0.updated_at: 2025-03-04T09:59:30Z
            sessions.1.updated_at: 2025-03-04T09:48:00Z
            sessions.2.updated_at: 2025-03-04T07:00:00Z
            sessions.3.updated_at: 2025-03-02T16:20:00Z
    steps:
      - use: synced
      - still: overview/start-${{ theme }}
      - hover: { css: a.card, text: API gateway }
      - still: overview/card-hovered-${{ theme }}
      - hover: "[data-id=s3]"
      - still: overview/row-hovered-${{ theme }}
      - fill: { css: "#filter", value: payments }
      - still: overview/filtered-${{ theme }}
      - fill: { css: "#filter", value: quarterly report }
      - still: overview/filtered-to-none-${{ theme }}
      - press: Alt+r
      - still: overview/without-rail-${{ theme }}
      - press: Alt+k
      - still: palette/open-${{ theme }}
      - type: re
      - press: ArrowDown
      - still: palette/searched-${{ theme }}
      - type: zz
      - still: palette/nothing-found-${{ theme }}

  - <<: *scenes
    name: terminals
    steps:
      - use: synced
      - use: open-agent
      - still: terminal/agent-${{ theme }}
      - click: { role: tab, name: tests }
      - wait: { css: .xterm-rows, contains: Watching }
      - still: terminal/second-tab-${{ theme }}
      - click: { role: button, name: Split right }
      - wait: { css: .xterm-rows, nth: 1, contains: › }
      - still: terminal/split-right-${{ theme }}
      - click: { role: tab, name: shell }
      - click: { role: button, name: Split down }
      - wait: { css: .xterm-rows, nth: 0, contains: $ }
      - still: terminal/split-down-${{ theme }}
      - click: "[data-id=s3]"
      - wait: { css: .xterm-rows, count: 1, contains: Watching }
      - still: terminal/tests-${{ theme }}
      - click: "[data-id=s4]"
      - wait: { css: .xterm-rows, contains: "[y/N]" }
      - still: terminal/migration-${{ theme }}
      - click: "[data-id=s2]"
      - wait: { css: .xterm-rows, contains: Waiting for requests }
      - still: terminal/server-${{ theme }}
      - click: { role: button, name: Details }
      - still: terminal/details-${{ theme }}
      - click: { role: button, name: Split right }
      - still: terminal/nothing-to-split-${{ theme }}

  - <<: *scenes
    name: forms
    steps:
      - use: synced
      - click: { role: button, name: New session }
      - still: form/new-session-${{ theme }}
      - press: Enter
      - still: form/required-fields-${{ theme }}
      - fill: { css: "#new-session [name=name]", value: API gateway }
      - fill: { css: "[name=project]", value: platform }
      - fill: { css: "[name=branch]", value: not a branch }
      - press: Enter
      - still: form/bad-branch-${{ theme }}
      - fill: { css: "[name=branch]", value: gateway/retries }
      - route: { url: "**/v1/sessions", hold: creation }
      - press: Enter
      - still: form/submitting-${{ theme }}
      - release: creation
      - wait: { css: p.problem, contains: already exists }
      - still: form/name-taken-${{ theme }}
      - press: Escape
      - use: open-agent
      - click: { role: button, name: New tab }
      - still: form/new-tab-${{ theme }}
      - press: Escape
      - click: { role: button, name: Prompt }
      - still: form/prompt-${{ theme }}
      - fill: { label: Message, value: Add a test for two coupons at once. }
      - still: form/prompt-written-${{ theme }}
      - click: { role: button, name: Send }
      - wait: { css: "#prompt .problem", contains: No model }
      - still: form/prompt-refused-${{ theme }}

  - <<: *scenes
    name: confirmations
    steps:
      - use: synced
      - use: open-agent
      - click: { role: button, name: Session actions }
      - still: menu/open-${{ theme }}
      - hover: { role: button, name: Delete session }
      - still: menu/hovered-${{ theme }}
      - click: { role: button, name: Delete session }
      - still: confirm/delete-${{ theme }}
      - press: Escape
      - use: { flow: menu, with: { item: Stop session } }
      - still: confirm/stop-${{ theme }}
      - press: Escape
      - use: { flow: menu, with: { item: Close tab } }
      - still: confirm/close-tab-${{ theme }}
      - click: "#confirm .danger"
      - wait: { css: "#confirm .problem", contains: first tab stays open }
      - still: confirm/close-refused-${{ theme }}
      - press: Escape
      - use: { flow: menu, with: { item: Rename tab } }
      - still: form/rename-tab-${{ theme }}
      - press: Escape
      - use: { flow: menu, with: { item: Rename session } }
      - still: form/rename-session-${{ theme }}
      - fill: { label: New name, value: Refund tests }
      - press: Enter
      - wait: { css: "#rename .problem", contains: already exists }
      - still: form/rename-taken-${{ theme }}

  - <<: *scenes
    name: settings
    steps:
      - use: synced
      - use: open-agent
      - press: Alt+,
      - still: settings/appearance-${{ theme }}
      - check: { label: Teal }
      - check: { label: Compact rows }
      - still: settings/appearance-changed-${{ theme }}
      - click: { role: tab, name: Shortcuts }
      - still: settings/shortcuts-${{ theme }}
      - click: { role: tab, name: Terminal }
      - still: settings/terminal-${{ theme }}
      - select: { label: Font size, value: "17" }
      - check: { role: radio, name: Bar }
      - check: { label: Always dark }
      - still: settings/terminal-changed-${{ theme }}
      - press: Escape
      - still: settings/applied-${{ theme }}

  - <<: *scenes
    name: recovery
    browser: { <<: *page, url: "about:blank" }
    steps:
      - route: { url: "**/v1/snapshot", hold: snapshot, times: 1, status: 500, json: { error: The storage is damaged. } }
      - goto: ${{ app.url }}/
      - still: recovery/loading-${{ theme }}
      - release: snapshot
      - wait: "[data-sync=failed]"
      - still: recovery/unreachable-${{ theme }}
      - click: { role: button, name: Load again }
      - use: synced
      - use: open-agent
      - drop: "**/terminal"
      - wait: .pane-lost
      - still: recovery/terminal-cut-off-${{ theme }}
      - route: { url: "**/v1/events", fail: true }
      - drop: "**/v1/events"
      - wait: "[data-sync=offline]"
      - still: recovery/offline-${{ theme }}
      - unroute: "**/v1/events"
      - click: { role: button, name: Reconnect, exact: true }
      - wait: { text: Back online }
      - use: agent-shown
      - still: recovery/back-online-${{ theme }}

  - <<: *scenes
    name: notices
    browser:
      <<: *page
      url: ${{ app.url }}/#/s99
      routes: [{ url: "**/v1/snapshot", patch: { <<: *times, sessions.1.state: lost } }]
    steps:
      - use: synced
      - still: notice/no-such-session-${{ theme }}
      - click: "[data-id=s2]"
      - still: notice/lost-${{ theme }}
      - route: { url: "**/v1/snapshot", patch: { sessions: [] } }
      - click: .brand
      - click: { role: button, name: Reconnect, exact: true }
      - wait: { text: Start your first session }
      - still: notice/first-run-${{ theme }}

  - <<: *scenes
    name: phone
    browser: { <<: *page, viewport: 390x780, mobile: true }
    steps:
      - use: synced
      - still: phone/list-${{ theme }}
      - click: { role: button, name: New session }
      - still: phone/new-session-${{ theme }}
      - press: Escape
      - click: { role: button, name: Settings }
      - still: phone/settings-${{ theme }}
      - press: Escape
      - click: { role: button, name: Jump to }
      - still: phone/palette-${{ theme }}
      - press: Enter
      - use: agent-shown
      - still: phone/terminal-${{ theme }}
      - click: { role: button, name: Split down }
      - wait: { css: .xterm-rows, nth: 1, contains: Watching }
      - still: phone/split-${{ theme }}
      - click: { role: button, name: Details }
      - still: phone/details-${{ theme }}
      - click: { role: button, name: Session actions }
      - still: phone/menu-${{ theme }}
      - click: { role: button, name: Delete session }
      - still: phone/confirm-${{ theme }}

  - name: tui
    parallel: true
    terminal: &tui { run: "build/seed/switchyard --url ${{ app.url }}", size: 120x40 }
    steps:
      - wait: { text: Ready for the next instruction }
      - still: tui/list
      - press: [ArrowDown, ArrowDown]
      - wait: { text: Watching }
      - still: tui/third-selected
      - press: x
      - wait: { row: -1, contains: y/n }
      - still: tui/confirm-stop
      - press: [n, /]
      - type: ledger
      - wait: { row: -1, contains: /ledger }
      - still: tui/filtered
      - press: [Enter, ","]
      - wait: { row: -1, contains: esc close }
      - still: tui/settings
      - press: [Space, Escape]
      - wait: { text: Sessions (1 of 4) }
      - still: tui/without-preview

  - name: seed
    fixture: true
    steps:
      - stop: app
      - run: build/seed/switchyard-seed --home ${{ work }}/yard --count 1000
      - start: app

  - <<: *scenes
    name: thousand
    steps:
      - use: synced
      - expect: { css: .row, count: 1000 }
      - still: thousand/overview-${{ theme }}
      - click: "[data-id=seed-00996]"
      - still: thousand/last-stopped-${{ theme }}
      - check: "[name=state][value=failed]"
      - click: "[data-id=seed-00003]"
      - still: thousand/failed-${{ theme }}
      - fill: { css: "#filter", value: audit }
      - still: thousand/filtered-${{ theme }}
      - press: Alt+k
      - type: cache
      - still: thousand/palette-${{ theme }}

  - name: thousand-tui
    parallel: true
    terminal: *tui
    steps:
      - expect: { row: 0, contains: Sessions (1000) }
      - still: tui/thousand
      - press: End
      - wait: { text: "#996" }
      - still: tui/thousand-end

  - name: inert
    steps:
      # The seeded sessions start no process: tmux has the 4 live ones, and no more.
      - run: test "$(tmux -S ${{ work }}/yard/tmux.sock list-sessions | wc -l)" -eq 4

  - name: bundle
    steps:
      - measure:
          files: ["build/seed/web/**/*.js", "build/seed/web/**/*.css"]
          metrics: { raw_bytes: {}, gzip_bytes: { gzip: true } }

  - name: web
    browser: { viewport: 1440x900 }
    steps:
      - use: { flow: rename-tab, with: { name: tests } }
      - measure:
          do: [{ goto: "${{ app.url }}/" }, { click: "[data-id=s1]" }]
          metrics:
            rail_ms: { from: { response: "**/v1/snapshot" }, until: { css: .row, count: 1000 } }
            terminal_surface_ms: { from: navigation, until: .xterm, budget: none }
            first_terminal_ms: { from: navigation, until: { css: .xterm-rows, matches: '\S' } }
            load_shift:
              value: layout_shift
              until: { all: ["[data-sync=settled]", { css: .xterm-rows, contains: › }] }

      - measure: { name: echo_ms, do: { press: "~" }, until: { css: .xterm-rows, contains: "~" } }
      - press: Control+u
      - wait: { not: { css: .xterm-rows, contains: "~" } }

      - measure:
          name: snapshot_shift
          value: layout_shift
          do:
            - click: .connection
            - use: { flow: rename-tab, with: { name: unit } }
            - wait: { css: "#tabs a", text: unit }
            - use: synced
      - measure:
          name: snapshot_rail_ms
          do: { use: { flow: rename-tab, with: { name: watch } } }
          from: { response: "**/v1/snapshot" }
          until: { css: "#tabs a", text: watch }
          budget: none

  - name: audit
    browser: { url: "${{ app.url }}/#/s1", viewport: 1440x900 }
    steps:
      - use: synced
      - expect: { css: .row, count: 1000 }
      - http: { get: "${{ app.url }}/v1/snapshot", save: { ids: sessions.*.id } }
      - audit:
          rows: .row
          id: data-id
          ids: ${{ ids }}
          unchanged: "[data-id^=seed-]"
          count: 996
          during:
            - click: .connection
            - use: { flow: rename-tab, with: { name: audited } }
            - wait: { css: "#tabs a", text: audited }
            - use: synced
      - use: { flow: rename-tab, with: { name: tests } }

  - name: direct-link
    browser: { url: "${{ app.url }}/#/s1", routes: [{ url: "**/v1/snapshot", hold: snapshot }] }
    steps:
      - expect: { css: .xterm-rows, contains: Ready for the next instruction }
      - expect: { css: .row, count: 0 }
      - release: snapshot
      - expect: { css: .row, count: 1000 }

  - name: silent-terminal
    browser: { url: "${{ app.url }}/#/s1", routes: [{ url: "**/terminal", hold: output }] }
    steps:
      - expect: { css: .xterm-helper-textarea, focused: true }
      - type: typed early
      - expect: { not: { css: .xterm-rows, matches: '\S' } }
      - release: output
      - expect: { css: .xterm-rows, contains: typed early }
      - press: Control+u
      - wait: { not: { css: .xterm-rows, contains: typed } }

  - name: overlay
    terminal: *tui
    steps:
      - wait: { text: Sessions (1000) }
      - measure: { name: frame_ms, do: { press: "," }, until: { row: -1, contains: esc close } }
      - measure:
          name: key_render_ms
          do: { press: Escape }
          until: { all: [{ text: Sessions (1000) }, { not: { text: esc close } }] }
