#!/usr/bin/env bash
# The logic of action.yml, which gives it each input as a variable. It exits as kvbench does.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname "$0")/../.." && pwd)
summary=${GITHUB_STEP_SUMMARY:-/dev/null}

# Indented, the user's own words in a message stay text in Markdown.
summarise() {
  { printf '## kvbench\n\n' && sed 's/^/    /' && echo; } >>"$summary"
}

refuse() {
  echo "kvbench: $1" >&2
  summarise <<<"kvbench: $1"
  exit 2
}

# GitHub does not enforce "required".
for input in BASE CANDIDATE FAIL_ABOVE BUDGET FLAGS; do
  [ -n "${!input:-}" ] || refuse "the input $(tr 'A-Z_' 'a-z-' <<<"$input") is empty; give it a value under 'with'"
done
if [ "$BASE" = "$CANDIDATE" ]; then
  same="Both builds are $BASE, so nothing was measured."
  echo "$same"
  summarise <<<"$same"
  exit 0
fi

# xargs splits words as a shell would, but runs and expands nothing.
words=$(xargs printf '%s\n' <<<"$FLAGS" 2>/dev/null) || refuse "the input flags has a quote that is not closed; close it"
flags=()
while IFS= read -r word; do flags+=("$word"); done <<<"$words"

work=$(mktemp -d "${RUNNER_TEMP:-${TMPDIR:-/tmp}}/kvbench-gate.XXXXXX")
code=0
"$root/run-bench.sh" benchmark "${flags[@]}" --store "$BASE,$CANDIDATE" --baseline "$BASE" \
  --fail-above "$FAIL_ABOVE" --budget "$BUDGET" --out "$work/run" 2>&1 | tee "$work/log" || code=$?

if [ -f "$work/run/report.md" ]; then
  cat "$work/run/report.md" >>"$summary"
  echo "folder=$work/run" >>"${GITHUB_OUTPUT:-/dev/null}"
else
  tail -n 20 "$work/log" | summarise
fi
exit "$code"
