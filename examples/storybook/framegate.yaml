# One still for each story, from Storybook's own index: a new story needs no change here.

build:
  - test -d node_modules || npm ci
  - npm run build

services:
  storybook: { serve: storybook-static }

scenarios:
  - name: stories
    matrix:
      story: { storybook: storybook-static/index.json }
    browser: { url: "${{ storybook.url }}${{ story.path }}", viewport: 640x360 }
    steps:
      - wait: "#storybook-root > *"
      - still: { name: "${{ story.id }}", of: "#storybook-root" }
