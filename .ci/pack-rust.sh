#!/usr/bin/env bash
# Holds knight-core to Rust 1.75, and `knight pack rust` to its answers and sizes.
set -euo pipefail
source .ci/tools.sh
old=$(rust_1_75)
"$old/rustc" --version | grep '^rustc 1\.75\.'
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
cargo package --quiet --no-verify --allow-dirty -p knight-pack --target-dir "$scratch/target"
mkdir -p "$scratch"/{packaged,built} "$scratch/packer/src" "$scratch/upstream" "$scratch/user/src/bin"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$scratch/upstream"
cp tools/knight-pack/tests/core_users/*.rs "$scratch/user/src/bin"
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

# pack NAME: packs within the limit of Codeforces, and builds NAME-old and NAME-new, all with no warning.
pack() {
    local name=$1 limit=64000 size
    ./knight pack rust user --bin "$name" -o "$name.rs" 2>said.txt || { cat said.txt; return 1; }
    if grep -i warning said.txt; then return 1; fi
    size=$(wc -c <"$name.rs")
    echo "$name: $size bytes, and the limit is $limit"
    ((size <= limit))
    "$old/rustc" --edition 2021 -D warnings "$name.rs" -o "$name-old"
    rustc --edition 2024 -D warnings "$name.rs" -o "$name-new"
}

# These use every part of the library, and must print what they do when Cargo builds them.
for name in distances leapers all-distances divide game problems; do
    pack "$name"
    "target/debug/$name" >expected.txt
    "./$name-old" | cmp expected.txt -
    "./$name-new" | cmp expected.txt -
done

# The packer carries the core and the shim for lone files, whether it came from git or a package.
tar -xf target/package/knight-pack-*.crate -C packaged --strip-components 1
cat >packer/src/main.rs <<'RUST'
fn main() {
    let program = knight_pack::Program::find("lone.rs".as_ref(), None).unwrap();
    let built = program.build(true).unwrap().copy_to("built".as_ref()).unwrap();
    std::fs::copy(built, "lone").unwrap();
}
RUST
cat >lone.rs <<'RUST'
fn main() {
    let side = sko_lib_shim::daj_n() as u32;
    eprintln!("{}", knight_core::Board::square(side).unwrap().area());
}
RUST
for source in "git = 'file://$scratch/upstream'" "path = '../packaged'"; do
    printf '[package]\nname = "packer"\nedition = "2024"\n[dependencies]\nknight-pack.%s\n' \
        "$source" >packer/Cargo.toml
    rm -f lone
    cargo run --quiet --manifest-path packer/Cargo.toml
    # The entry gives no answer, so only what it prints counts.
    ./lone <<<'50 adaptive' >said.txt 2>&1 || true
    grep -x 2500 said.txt
done
