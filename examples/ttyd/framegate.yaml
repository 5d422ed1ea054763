# Gates keystroke echo through ttyd: browser, WebSocket, PTY and back. Takes `ttyd` from PATH.

services:
  ttyd:
    # The DOM renderer puts the text where a condition can read it; the default draws on a canvas.
    run: >-
      ttyd --interface 127.0.0.1 --port ${{ ttyd.port }} --writable
      -t rendererType=dom -t disableResizeOverlay=true -t disableLeaveAlert=true ./prompt.sh

scenarios:
  - name: session
    browser: { url: "${{ ttyd.url }}/", viewport: 800x480 }
    steps:
      - wait: { css: .xterm-rows, contains: ready> }
      - type: hello
      - press: Enter
      - wait: { css: .xterm-rows, matches: 'you typed: hello\s*ready>' }
      - still: answered

  - name: echo
    samples: 10
    browser: {}
    steps:
      - measure:
          name: prompt_ms
          do: { goto: "${{ ttyd.url }}/" }
          from: navigation
          until: { css: .xterm-rows, contains: ready> }
      - measure: { name: echo_ms, do: { press: "~" }, until: { css: .xterm-rows, contains: "~" } }
