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
cargo check "${plain[@]}" --target aarch64-apple-darwin -p knight-cli

root=$PWD
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all
trap 'wineserver -k -w || true; rm -rf "$work"' EXIT
cd "$work"
cp "$built"/*.exe .

# Wine 8 lacks the library from which Rust takes its random numbers.
x86_64-w64-mingw32-gcc -shared -x c - -o bcryptprimitives.dll -ladvapi32 <<'C'
unsigned char SystemFunction036(void* bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void* bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
relay=$root/tools/sko-judge/relay/skolib_relay.cpp
x86_64-w64-mingw32-g++ -static -std=c++17 -I "$root/sko-lib-shim/skolib" "$relay" \
    "$root/examples/sko.cpp" -lws2_32 -o cpp-entry.exe
wineboot --init 2>/dev/null

# says STATUS TEXT PROGRAM ARGUMENT...: the program ends with that status, and has printed that text.
says() {
    local expected=$1 text=$2 status=0
    shift 2
    timeout 120 wine "$@" >said.txt 2>&1 || status=$?
    if ((status != expected)) || ! grep -qF -- "$text" said.txt; then
        echo "windows.sh: $* ends with $status: $(<said.txt)" >&2
        exit 1
    fi
}

wine sub-tour8.exe | says 0 'ok ' knight.exe check tour8
wine sub-uva-tour.exe <"$root/examples/uva.in" >uva.out
cp "$root/examples/uva.in" .
says 0 'ok ' knight.exe check uva uva.in uva.out
says 0 'OK' sub-sko.exe <"$root/examples/sko-adaptive.txt"
wine knight.exe tour 30 --closed -o tour.txt
says 0 'ok a closed tour of the 30x30 board' knight.exe check tour tour.txt
says 0 9862 knight.exe count tours 6 --closed

says 0 'worst case: 5, with every position played' knight.exe sko judge sub-sko.exe --sizes 6
says 0 'with every position played' knight.exe sko judge cpp-entry.exe --sizes 4
FLAW=crash says 1 'as Rust does on a panic' knight.exe sko judge flawed-entry.exe --game '6 at 4 6'
FLAW=hang says 1 'ran past the time limit' knight.exe sko judge flawed-entry.exe --game '6 at 4 6' \
    --time-limit 1
echo "windows.sh: ok"
