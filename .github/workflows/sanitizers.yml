# Too slow for every change, so they run each week and on request. docs/contributors/fuzzing.md describes them.
name: sanitizers

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sanitize:
    # The thread sanitizer needs a say in the layout of memory, which Docker denies by default.
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [thread, address]
    env:
      SANITIZER: ${{ matrix.sanitizer }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/sanitize "$SANITIZER"

  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    env:
      FUZZ_SECONDS: 600
    steps:
      - uses: actions/checkout@v4
      - run: scripts/fuzz
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: findings
          path: build-address/fuzz/*/*-*
