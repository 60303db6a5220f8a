#!/usr/bin/env bash
# The seeded test of layouts, on nine times the seeds that `cargo test` has time for.
set -euxo pipefail

cargo test --locked --package knight-cli --test check_any_layout -- --ignored
