# Gates a pull request to a store's own library, here lmdbjava, against its last release.
# Copy it to .github/workflows, and replace OWNER with the account that hosts kvbench.
name: Performance gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          # With the tags, the last of which names the release.
          fetch-depth: 0
      - id: build
        run: |
          mvn --batch-mode --quiet -DskipTests package
          cp target/lmdbjava-*-SNAPSHOT.jar candidate.jar
          echo "release=$(git describe --tags --abbrev=0 | sed 's/^[^0-9]*//')" >> "$GITHUB_OUTPUT"
      - id: gate
        uses: OWNER/kvbench@v1.0.0
        with:
          base: lmdb-agrona@${{ steps.build.outputs.release }}
          candidate: lmdb-agrona@candidate.jar
          flags: --read 90 --update 10 --entries 200k --seconds 2
      - if: ${{ !cancelled() && steps.gate.outputs.folder }}
        uses: actions/upload-artifact@v7
        with:
          name: kvbench-report
          path: ${{ steps.gate.outputs.folder }}
