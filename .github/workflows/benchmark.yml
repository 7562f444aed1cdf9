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
    runs-on: ubuntu-latest
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Measure
        # Through the environment, an input cannot become part of the script.
        env:
          MODE: ${{ inputs.mode }}
          STUDIES: ${{ inputs.studies }}
          ENTRIES: ${{ inputs.entries }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: ./run-bench.sh "$MODE" --study "$STUDIES" --entries "$ENTRIES" --shard "$SHARD" --out shard
      # A failed cell fails the job, and is still a result.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: |
          ./run-bench.sh merge shards/shard-* --out merged
          # A job's summary may have 1 MiB.
          head -c 1000000 merged/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: merged/
