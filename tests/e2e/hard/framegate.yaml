# Pages that are hard to take a still of. Each has a twin, `?plain`, that shows the right result
# at once and at rest. Goldens are taken from the twins, with `--var query=plain`.
vars: { query: hard }

services:
  site: node server.mjs ${{ site.port }}

defaults:
  browser: { viewport: 600x400 }

scenarios:
  - name: page
    parallel: true
    matrix: { page: { list: pages.txt } }
    browser: ${{ site.url }}/${{ page }}.html?${{ query }}
    steps:
      - press: F2
      - still: ${{ page }}
