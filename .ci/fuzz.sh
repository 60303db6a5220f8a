#!/usr/bin/env bash
# The fuzz targets are outside the workspace, so nothing else notices when they stop compiling.
set -euxo pipefail

cargo fmt --manifest-path tools/fuzz/Cargo.toml --check
# Nothing is linked, so libFuzzer itself need not be built.
cargo clippy --manifest-path tools/fuzz/Cargo.toml --no-default-features --all-targets -- -D warnings
