build: [node_modules/.bin/next build]

# The checkout is read-only during a run. What is written to these is thrown away.
fence: { writable: [.next] }

services:
  app:
    run: node_modules/.bin/next start --hostname 127.0.0.1 --port ${{ app.port }}
    ready: { http: "${{ app.url }}/" }
