# Builds once, checks the corpus in shards, and merges their results into one summary.
name: gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: |
          source scripts/setup.sh
          install_missing "${packages[@]:?}"
          build kernelpin
      - uses: actions/upload-artifact@v4
        with:
          name: kernelpin
          path: build/kernelpin

  check:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: kernelpin
          path: build
      - run: |
          source scripts/setup.sh
          install_missing "${packages[@]:?}"
          chmod +x build/kernelpin
          build/kernelpin check --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  # Advisory: shared runners are too uneven for a time to fail a change.
  benchmark:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --cap-add SYS_ADMIN # Docker otherwise denies perf its events.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: |
          mkdir profile
          scripts/bench | tee profile/bench.md "$GITHUB_STEP_SUMMARY"
          scripts/profile profile
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: profile
          path: profile

  # Make this job the required one: it fails if any shard fails or is missing.
  merge:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: build
          merge-multiple: true
      - run: |
          source scripts/setup.sh
          install_missing "${packages[@]:?}"
          chmod +x build/kernelpin
          build/kernelpin merge build/shard-*.json \
            --markdown report/summary.md --html report/report.html --junit report/junit.xml
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report

  # This job runs none of the pull request's code, so it alone may write. A fork's token cannot; its summary is on the
  # run's page.
  comment:
    needs: merge
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: report
      - env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: gh pr comment "$PULL_REQUEST" --body-file summary.md --edit-last --create-if-none
