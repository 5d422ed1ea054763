# Each kind of scenario, once for each line of list.txt.
vars: { text: first }
services:
  site: { serve: . }

x-each: &each
  matrix: { n: { list: list.txt } }
scenarios:
  - <<: *each
    name: command
    steps: [run: ["true"]]
  - <<: *each
    name: terminal
    terminal: { run: "seq -f '%g ${{ text }}' ${{ n }} 9999 | head -39; read line", size: 120x40 }
    steps: [wait: { row: 38, contains: "${{ text }}" }, still: "terminal-${{ n }}"]
  - <<: *each
    name: page
    browser: { url: "${{ site.url }}/rows.html?rows=${{ n }}&text=${{ text }}", viewport: 400x300 }
    steps: [still: "page-${{ n }}"]
