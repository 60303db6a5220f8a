#!/usr/bin/env bash
# Holds knight-core to Rust 1.75, and `knight pack rust` to its answers and sizes.
set -euo pipefail
source .ci/tools.sh
old=$(rust_1_75)
"$old/rustc" --version | grep '^rustc 1\.75\.'
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The whole core, and not only what the programs below reach, with no lint allowed.
cargo run --quiet --locked -p knight-pack --example whole_core >"$scratch/whole.rs"
as_library=(-D warnings --crate-type lib --emit metadata --out-dir "$scratch" "$scratch/whole.rs")
"$old/rustc" --edition 2021 "${as_library[@]}"
rustc --edition 2024 "${as_library[@]}"

# A user's situation: a copy of the command, and a package that has the core from a git URL.
cargo build --quiet --locked -p knight-cli
cp "${CARGO_TARGET_DIR:-target}/debug/knight" "$scratch"
mkdir -p "$scratch/upstream" "$scratch/user/src/bin"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$scratch/upstream"
cp examples/contest/src/bin/*.rs knight-pack/tests/core_users/*.rs "$scratch/user/src/bin"
cd "$scratch"
git -C upstream init --quiet
git -C upstream add --all
git -C upstream -c user.name=ci -c user.email=ci@localhost commit --quiet --message 'The tree'
cat >user/Cargo.toml <<TOML
[package]
name = "user"
edition = "2024"

[dependencies]
knight-core.git = "file://$scratch/upstream"
TOML
export CARGO_TARGET_DIR=$scratch/target
cargo build --quiet --manifest-path user/Cargo.toml

# pack NAME LIMIT: packs to under LIMIT bytes, and builds NAME-old and NAME-new, all with no warning.
pack() {
    local name=$1 limit=$2 size
    ./knight pack rust user --bin "$name" -o "$name.rs" 2>said.txt || { cat said.txt; return 1; }
    if grep -i warning said.txt; then return 1; fi
    size=$(wc -c <"$name.rs")
    echo "$name: $size bytes, and the limit is $limit"
    ((size < limit))
    "$old/rustc" --edition 2021 -D warnings "$name.rs" -o "$name-old"
    rustc --edition 2024 -D warnings "$name.rs" -o "$name-new"
}

for example in corner-distances:20000 knight-jump:20000 grid-tour:50000; do
    name=${example%:*}
    pack "$name" "${example#*:}"
    python3 "$root/examples/contest/check.py" "$name" "./$name-old"
    python3 "$root/examples/contest/check.py" "$name" "./$name-new"
done

# These use every part of the library, and must print what they do when Cargo builds them.
for program in distances:20000 leapers:20000 all-distances:32000 divide:50000 game:50000 \
    problems:128000; do
    name=${program%:*}
    pack "$name" "${program#*:}"
    "target/debug/$name" >expected.txt
    "./$name-old" | cmp expected.txt -
    "./$name-new" | cmp expected.txt -
done
