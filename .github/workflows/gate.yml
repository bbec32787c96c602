# Runs the tests and the whole gate, with the corpus in shards, and merges the results into one verdict and one summary.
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

env:
  # What the change is compared with. The first push of a branch has nothing before it.
  BASE: ${{ github.event.pull_request.base.sha || (github.event.created && github.sha) || github.event.before }}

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

  tests:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      KERNELPIN_WERROR: "ON"
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
      - if: ${{ !cancelled() }}
        run: |
          source scripts/setup.sh
          install_missing clang-format-22 clang-tidy-22
          find bench generator harness include library examples tests -name '*.[ch]pp' -print0 |
            xargs -0 clang-format-22 --dry-run --Werror
          .ci/tidy.py

  # The steps that need the whole corpus or the base: lint, the name audit, the floors, and the instructions that changed.
  review:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # With no git, the checkout would be an archive with no history.
      - run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: scripts/gate --skip check --base "$BASE"
      # Status 1 only says that there are differences.
      - if: ${{ !cancelled() }}
        run: scripts/diff-against "$BASE" --markdown changes/changes.md --html changes/changes.html || [[ $? -eq 1 ]]
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: changes
          path: changes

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

  # Make this job the required one: it fails unless every job that it needs has passed. It always runs, because GitHub
  # takes a required job that was skipped for a pass.
  merge:
    needs: [build, check, tests, review]
    if: ${{ always() }}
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
        run: |
          if [[ -f build/changes.md ]]; then
            { echo; cat build/changes.md; } >> report/summary.md
            cp build/changes.html report
          fi
          cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
      - if: ${{ always() }}
        env:
          RESULTS: ${{ join(needs.*.result, ' ') }}
        run: |
          echo "The jobs that this one needs: $RESULTS"
          [[ $RESULTS =~ ^success( success)*$ ]]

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
