#!/usr/bin/env bash
# Proves that five questions find every knight on boards of 4 to 1000, with no use of the fallback.
set -euo pipefail

summary=$(cargo run --locked --quiet --release -p knight-cli -- \
    sko prove 4..1000 --max-questions 5 | tail -n 1)
echo "$summary"
[[ $summary == 'positions: 333833486, all found; '*'; fallback games: 0' ]]
