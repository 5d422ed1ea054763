# The checkout is read-only during a run. What is written to these is thrown away.
fence: { writable: [node_modules/.vite, node_modules/.vite-temp] }

services:
  app:
    run: node_modules/.bin/vite --host 127.0.0.1 --port ${{ app.port }} --strictPort
    ready: { http: "${{ app.url }}/" }
