name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      # This runner lacks some tools, whose tests are skipped only without CI.
      - run: env -u CI mvn --batch-mode --no-transfer-progress verify
      - name: Check that the tag is the jar's version
        run: diff <(java -jar target/benchmarks.jar --version) <(echo "kvbench ${GITHUB_REF_NAME#v}")
      - name: Attach the jar and its Javadoc
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md
          target/benchmarks.jar "target/kvbench-${GITHUB_REF_NAME#v}-javadoc.jar"
