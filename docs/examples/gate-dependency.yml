# Gates a pull request that changes rocksdb.version in pom.xml.
# Copy it to .github/workflows, and replace OWNER with the account that hosts kvbench.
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
          # The merge commit, and the base as its first parent.
          fetch-depth: 2
      - id: versions
        run: |
          version() { git show "$1:pom.xml" | sed -n 's|.*<rocksdb.version>\(.*\)</rocksdb.version>.*|\1|p'; }
          echo "old=$(version HEAD^1)" >> "$GITHUB_OUTPUT"
          echo "new=$(version HEAD)" >> "$GITHUB_OUTPUT"
      - uses: OWNER/kvbench@v1.0.0
        with:
          base: rocksdb@${{ steps.versions.outputs.old }}
          candidate: rocksdb@${{ steps.versions.outputs.new }}
