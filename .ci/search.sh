#!/usr/bin/env bash
# The long tests of the general tour search and of Warnsdorff's rule.
set -euo pipefail

cargo test --locked --release -p knight-core --lib -- --ignored tour::warnsdorff
cargo test --locked --release -p knight-core --test tour_search --test tour_search_exact -- --ignored
