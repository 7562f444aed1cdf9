# Copy this to .github/workflows of a project that has kvbench as a submodule in kvbench/.
# It gates a pull request that changes rocksdb.version in pom.xml.
name: Upgrade gate

on:
  pull_request:
    paths: [pom.xml]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
          # The merge commit, and the base as its first parent.
          fetch-depth: 2
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Measure both versions
        run: |
          version() { git show "$1:pom.xml" | sed -n 's|.*<rocksdb.version>\(.*\)</rocksdb.version>.*|\1|p'; }
          old=$(version HEAD^1) new=$(version HEAD)
          [ "$old" != "$new" ] || exit 0
          kvbench/run-bench.sh benchmark --study small-values --keys bytes32 --order random \
            --operation readKey,write --store "rocksdb@$old,rocksdb@$new" \
            --baseline "rocksdb@$old" --fail-above 5% --budget 15m --out gate
      - name: Put the verdict in the summary
        if: ${{ !cancelled() && hashFiles('gate/comparison.json') != '' }}
        run: |
          jq -r '.summary, "", "| Figure | Ratio | 95% interval | Gate |", "|---|--:|--:|---|",
            (.changes[] | "| \(.operation) \(.metric) | \(.ratio // "-") | \(.low // "-") to \(.high // "-") | \(.gate // "-") |")' \
            gate/comparison.json >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('gate/index.html') != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: gate/
