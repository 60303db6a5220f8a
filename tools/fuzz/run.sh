#!/usr/bin/env bash
# Usage: tools/fuzz/run.sh TARGET [SECONDS]
set -euo pipefail
cd "$(dirname "$0")"
target=${1:?name a target: $(ls seeds | xargs)}

mkdir -p "corpus/$target"
# The readers are safe Rust, so a sanitizer would only slow them. Overflow checks stay on.
# New inputs go to the first folder, which keeps the seeds as they are.
exec cargo fuzz run --fuzz-dir . --sanitizer none --debug-assertions "$target" \
    "corpus/$target" "seeds/$target" -- \
    -max_total_time="${2:-600}" -max_len=2048 -timeout=20 -print_final_stats=1
