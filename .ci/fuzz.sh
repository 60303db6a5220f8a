#!/usr/bin/env bash
# The fuzz targets are outside the workspace, so nothing else notices when they stop compiling.
set -euxo pipefail

cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --all-targets -- -D warnings
