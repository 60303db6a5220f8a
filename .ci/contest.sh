#!/usr/bin/env bash
# Packs each solved problem as Rust for 1.75 and as C++11, and checks both against a plain solution.
#
#   bash .ci/contest.sh [EXAMPLE...]
set -euo pipefail
source .ci/tools.sh
old=$(rust_1_75)
rust=$(rust_with_targets)
examples=$PWD/examples/contest
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo build --quiet --locked -p knight-cli
cp "${CARGO_TARGET_DIR:-target}/debug/knight" "$scratch"
cd "$scratch"

check() {
    set -euo pipefail
    local name=$1 form size rust_limit=64000 cpp_limit=40000 # Those of Codeforces and UVa.
    case $name in
        shortest-paths) cpp_limit=65536 ;;
    esac
    for form in rust:rs cpp:cpp; do
        PATH="$rust:$PATH" ./knight pack "${form%:*}" "$examples/src/bin/$name.rs" \
            -o "$name.${form#*:}" 2>"$name.txt" || { cat "$name.txt"; return 1; }
        if grep -i warning "$name.txt"; then return 1; fi
    done
    size=("$(wc -c <"$name.rs")" "$(wc -c <"$name.cpp")")
    echo "$name: ${size[0]} bytes of Rust (limit $rust_limit), ${size[1]} of C++ (limit $cpp_limit)"
    "$old/rustc" --edition 2021 -D warnings "$name.rs" -o "$name-rust"
    g++ -std=c++11 -pedantic-errors -w -O1 "$name.cpp" -o "$name-cpp"
    python3 "$examples/check.py" "$name" "./$name-rust"
    python3 "$examples/check.py" "$name" "./$name-cpp"
    ((size[0] <= rust_limit && size[1] <= cpp_limit))
}

export -f check
export old rust examples
(($#)) || set -- "$examples"/src/bin/*.rs
basename -a -s .rs "$@" | xargs -P "$(nproc)" -I{} bash -c 'check {}'
