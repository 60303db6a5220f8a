#!/usr/bin/env bash
# `knight pack sko` and `knight pack cpp` as a user runs them.
set -euo pipefail
. .ci/tools.sh
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "pack.sh: $*" >&2
    exit 1
}

apt_install time
cargo build --locked -p knight-cli -p sko-lib-shim
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
unset CARGO_TARGET_DIR
rust=$(rust_with_targets)
export PATH="$rust:$PATH"
cargo clippy --locked -p submission-glue --target wasm32-unknown-unknown --target-dir "$work/lint" \
    -- -D warnings

# A copy of the command, and a package in a folder with a space that depends on ours by git URL.
cp "$built/knight" sko-lib-shim/skolib/skolib.{h,cpp} tools/xtask/src/verify/plain_skolib.cpp "$work"
mkdir "$work/repository"
tar -c --exclude=target --exclude=.git . | tar -x -C "$work/repository"
cd "$work"
git -C repository init -q
git -C repository add .
git -C repository -c user.name=ci -c user.email=ci@localhost commit -q -m Snapshot
cp -r "$root/tools/knight-pack/tests/entries" "my entries"
sed -i "s|path = \"[^\"]*\"|git = \"file://$work/repository\"|" "my entries/Cargo.toml"
cp -r "my entries" untouched

# A Cargo whose warnings are kept.
cat >loud-cargo <<END
#!/usr/bin/env bash
for argument; do shift; [[ \$argument == --quiet ]] || set -- "\$@" "\$argument"; done
exec cargo "\$@" 2> >(tee -a "$work/cargo.txt" >&2)
END
chmod +x loud-cargo

CARGO=$work/loud-cargo ./knight pack sko "my entries" --bin typical -o typical.cpp 2>log.txt ||
    fail "$(<log.txt)"
! grep warning log.txt || fail "a typical entry gets a warning"
echo "typical.cpp: $(wc -c <typical.cpp) bytes (target 50000)"
diff -r untouched "my entries" || fail "packing changed the package"
(($(wc -c <typical.cpp) < 50000)) || fail "a typical entry is too long for QOJ"
g++ -O3 -static -std=c++17 skolib.cpp typical.cpp "$built/libsko_lib_shim.a" -o typical
cargo build --quiet --manifest-path "my entries/Cargo.toml" --bin typical
for game in '4 adaptive' '9 at 9 1' '30 adaptive' '100 at 3 7'; do
    SKO_TRANSCRIPT=1 ./typical <<<"$game" >packed.txt 2>&1
    SKO_TRANSCRIPT=1 "my entries/target/debug/typical" <<<"$game" 2>&1 | grep -v '^#' >native.txt
    diff native.txt packed.txt || fail "the packed entry plays '$game' differently"
done

# By path this time. The C++ stack is tiny, to show that recursion does not use it.
mkdir repository/tools/knight-pack/tests/entries/.cargo
echo "target.'cfg(unix)'.rustflags = ['--cfg', 'chosen']" \
    >repository/tools/knight-pack/tests/entries/.cargo/config.toml
CARGO=$work/loud-cargo ./knight pack sko repository/tools/knight-pack/tests/entries --bin demanding \
    -o demanding.cpp 2>log.txt || fail "$(<log.txt)"
grep -q 'warning: .*stdout' log.txt || fail "no warning of println!"
! grep -q asm typical.cpp demanding.cpp || fail "a file spells the keyword for assembly"
statuses=([4]=0 [5]=0 [6]=0 [7]=0 [8]=0 [9]=101 [10]=7 [11]=1 [12]=0 [13]=101)
for flags in '-O3 -static' '-O1 -m32' '-fsanitize=undefined -fno-sanitize-recover=all'; do
    # shellcheck disable=SC2086
    g++ -std=c++11 -pedantic-errors $flags plain_skolib.cpp demanding.cpp -o demanding
    for n in "${!statuses[@]}"; do
        status=0
        (ulimit -s 256 -v 262144 && exec ./demanding) <<<"$n at 1 1" >out.txt 2>log.txt || status=$?
        ((status == statuses[n])) || fail "with $flags, demand $n ends with $status: $(<log.txt)"
        [[ ! -s out.txt ]] || fail "demand $n wrote to stdout"
    done
done

grep -q Compiling cargo.txt || fail "Cargo's messages were not kept"
! grep -F 'path override' cargo.txt || fail "Cargo objects to the replaced shim"

# refuses FORM BINARY MESSAGE
refuses() {
    local status=0
    ./knight pack "$1" "my entries" --bin "$2" -o refused.cpp 2>log.txt || status=$?
    ((status == 2)) && grep -qF "$3" log.txt && [[ ! -e refused.cpp ]] ||
        fail "$2 ends with $status: $(<log.txt)"
}
refuses cpp typical '`knight pack sko`'
echo 'fn main() { let _: u8 = sko_lib_shim::daj_n(); }' >"my entries/src/bin/broken.rs"
refuses sko broken 'error[E0308]: mismatched types'

echo 'fn main() { let _ = std::fs::File::create("log"); }' >"my entries/src/bin/logging.rs"
refuses sko logging 'std::fs::File::create'

mkdir ordinary && cd ordinary
python3 "$root/.ci/pack-cpp.py" "$work/knight" "$work/repository/tools/knight-pack/tests" "$(rust_1_88)"
echo "pack.sh: ok"
