name: Benchmark

on:
  workflow_dispatch:
    inputs:
      mode:
        type: choice
        options: [benchmark, smoketest]
        default: benchmark
      studies:
        description: Names or files, joined by commas
        default: small-values,medium-values
      entries:
        description: Entries per data set
        default: 100k

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Install FUSE, for the power-cut study
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libfuse2
      - name: Measure
        # Before the job's own limit, so that what was measured is still uploaded.
        timeout-minutes: 335
        # Through the environment, an input cannot become part of the script.
        env:
          MODE: ${{ inputs.mode }}
          STUDIES: ${{ inputs.studies }}
          ENTRIES: ${{ inputs.entries }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: ./run-bench.sh "$MODE" --study "$STUDIES" --entries "$ENTRIES" --shard "$SHARD" --out shard
      # A failed cell fails the job, and is still a result.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard/

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: |
          # A shard whose job saved nothing is named in the report.
          mapfile -t saved < <(find shards -name results.json)
          ./run-bench.sh merge "${saved[@]}" --allow-missing --out merged
          # A job's summary may have 1 MiB.
          cat merged/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: merged/
