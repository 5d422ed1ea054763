name: CI

# No path filter: a required check that never starts blocks the merge. `framegate scope` decides.
on:
  pull_request:
  merge_group:
  push:
    branches: [main]

# A fork's code runs with no secret and a token that can only read.
permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.job }}
    strategy:
      fail-fast: false
      matrix:
        job: [tests, gate]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    # The reference app is compiled, so it is built and run on one system. Docker's default
    # profile would keep bubblewrap from making the fence.
    container:
      image: debian:12
      options: --privileged --init
    steps:
      - run: |
          apt-get update -qq
          apt-get install -qq --yes --no-install-recommends ca-certificates git make zstd
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/.cache
          key: build-${{ matrix.job }}-${{ github.sha }}
          restore-keys: build-${{ matrix.job }}-

      - if: matrix.job == 'tests'
        run: .ci/run

      - if: matrix.job == 'gate'
        run: make
      - if: matrix.job == 'gate'
        uses: ./.github/actions/gate
        with:
          program: build/framegate

  # The one check to require. GitHub counts a skipped job as passing, so this one always runs.
  required:
    if: always()
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - run: test "$RESULT" = success
        env:
          RESULT: ${{ needs.check.result }}
