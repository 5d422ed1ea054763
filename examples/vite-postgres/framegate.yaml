# A single-page app on Vite's development server, with a login and a real Postgres behind it.

vars:
  postgres: /usr/lib/postgresql/15/bin   # where Debian 12 keeps initdb

build: [test -d node_modules || npm ci]
fence:
  writable: [node_modules]               # Vite keeps its caches there

services:
  db:
    before:
      - run: ${{ postgres }}/initdb --no-sync --username app --auth trust ${{ work }}/db
    run: ${{ postgres }}/postgres -F -D ${{ work }}/db -k ${{ work }} -p ${{ db.port }}
    ready: { log: ready to accept connections }
  api:
    needs: [db]
    run: node server/migrate.js && exec node server/api.js
    env: { PORT: "${{ api.port }}", PGHOST: 127.0.0.1, PGPORT: "${{ db.port }}", PGUSER: app, PGDATABASE: postgres }
  web:
    run: node_modules/.bin/vite --host 127.0.0.1 --port ${{ web.port }} --strictPort
    env: { API_URL: "${{ api.url }}" }

defaults:
  browser: { url: "${{ web.url }}/", viewport: 960x600 }

flows:
  sign-in:
    - fill: { label: Email, value: demo@example.com }
    - fill: { label: Password, value: "${{ password }}" }
    - click: { role: button, name: Sign in }

scenarios:
  - name: refused
    browser: {}
    steps:
      - wait: { role: heading, name: Sign in }
      - still: sign-in
      - use: { flow: sign-in, with: { password: wrong } }
      - expect: { role: alert, contains: is wrong }
      - still: sign-in-refused

  - name: sign-in
    fixture: true
    browser: {}
    steps:
      - use: { flow: sign-in, with: { password: demo } }
      - wait: { role: heading, name: Invoices }
      - save_login: demo

  - name: invoices
    parallel: true
    matrix: { theme: [light, dark] }
    browser: { login: demo, theme: "${{ theme }}" }
    steps:
      - expect: { css: tbody tr, count: 24 }
      - still: { name: "invoices-${{ theme }}", full_page: true }

  - name: filter
    browser: { login: demo }
    steps:
      - wait: { css: tbody tr, count: 24 }
      - measure:
          name: filter_ms
          do: { check: { label: Unpaid only } }
          until: { css: tbody tr, count: 8 }
      - still: unpaid
