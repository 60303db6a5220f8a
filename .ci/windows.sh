#!/usr/bin/env bash
# Builds the programs for Windows and runs them under Wine, then type-checks the command for macOS.
set -euo pipefail
. .ci/tools.sh

apt_install wine wine64 g++-mingw-w64-x86-64-win32
rust=$(rust_with_targets)
export PATH=$rust:$PATH CARGO_TARGET_DIR=$PWD/target/other-systems
target=x86_64-pc-windows-gnu
built=$CARGO_TARGET_DIR/$target/debug
plain=(--locked --config profile.dev.opt-level=0 --config profile.dev.debug=false)

# conda-forge has no standard library for this target, so it and its two start-up objects are built here.
mkdir -p "$built/startup"
for object in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target $target --emit obj -o "$built/startup/$object.o" \
        "$rust/../lib/rustlib/src/rust/library/rtstartup/$object.rs"
done
RUSTC_BOOTSTRAP=1 CARGO_INCREMENTAL=0 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-Lnative=$built/startup" \
    cargo build "${plain[@]}" -Zbuild-std --target $target --bins \
    -p knight-cli -p sko-testbed -p sub-sko -p sub-tour8 -p sub-uva-tour
