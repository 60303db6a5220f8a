#!/usr/bin/env bash
# `knight sko judge` on entries in C++, Python and Rust, and `cargo check` for Windows and macOS.
set -euo pipefail
. .ci/tools.sh

root=$PWD
cargo build --quiet --locked -p knight-cli -p sko-lib-shim -p sko-testbed
built=$(realpath "${CARGO_TARGET_DIR:-target}")/debug
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
unset SKO_TRANSCRIPT SKO_MAX_QUESTIONS FLAW CXX PYTHON
export PYTHONDONTWRITEBYTECODE=1

# The entries lie far from the checkout, on a path with spaces, beside another skolib.
mkdir "$scratch/my entries"
cd "$scratch/my entries"
cp "$root"/sko-lib-shim/testbed/entries/flawed.{cpp,py} .
printf 'int daj_n();\nint pytanie(int x, int y);\nvoid odpowiedz(int xs, int ys);\n' >skolib.h
echo 'raise SystemExit("the skolib.py beside the entry was used")' >skolib.py

# expect STATUS PATTERN FLAW ARGUMENTS...: the judge exits with STATUS, and its output matches.
expect() {
    local wanted=$1 pattern=$2 flaw=$3 status=0 output
    shift 3
    output=$(FLAW=$flaw "$built/knight" sko judge "$@" 2>&1 | tr -s ' ') || status=$?
    if [[ $status != "$wanted" || $output != $pattern ]]; then
        printf '%s, flaw "%s": wanted status %s and "%s", but got status %s and:\n%s\n' \
            "$*" "$flaw" "$wanted" "$pattern" "$status" "$output" >&2
        exit 1
    fi
}

# one_by_one FLAW N COMMAND...: the pattern of the row for N, found without the judge. Each
# position is played in its own process, against the shim alone.
one_by_one() {
    local flaw=$1 n=$2 x y
    shift 2
    for ((y = 1; y <= n; y++)); do
        for ((x = 1; x <= n; x++)); do
            echo "$n at $x $y" | FLAW=$flaw "$@" 2>&1 >/dev/null |
                sed -n "/^questions: [1-9]/s/questions: \(.*\)/\1 $x $y/p"
        done
    done | awk -v n="$n" '
        $1 > worst { worst = $1; at = $2 " " $3 }
        { sum += $1 }
        END {
            if (NR != n * n) exit 1
            printf "* %d %d ? %.3f * MB all %d at %s?worst case*", n, worst, sum / NR, n, at
        }'
}

# exact ENTRY FLAW N WORST COMMAND...: both ways of playing agree with COMMAND, one by one.
exact() {
    local entry=$1 flaw=$2 n=$3 worst=$4 row
    shift 4
    row=$(one_by_one "$flaw" "$n" "$@")
    [[ $row == "* $n $worst "* ]] || { echo "$entry, $flaw: wanted $worst in: $row" >&2; exit 1; }
    expect 0 "$row" "$flaw" "$entry" --sizes "$n" --budget 600
    expect 0 "$row" "$flaw" "$entry" --sizes "$n" --budget 600 --no-fork
}

# verdicts ENTRY: each flaw that all the languages have, and those on stdin, fail on their game.
verdicts() {
    local flaw text options
    while IFS='|' read -r flaw text options; do
        expect 1 "*$text*reproduces it:?6 at 4 6" "$flaw" "$1" --sizes 6 $options </dev/null
    done < <(cat - <(echo "\
wrong|wrong answer (1, 1): the knight is on (4, 6)
outside|is off the 6x6 board
needle|question 10 is past the limit of 9|--max-questions 9
print|wrote 'x = 3, y = 4' to stdout
buffered|wrote ' ' to stdout
flood|wrote 'yyyy
exit|ended without calling odpowiedz
crash|failed (exit status:
hang|ran past the time limit|--time-limit 0.5
forever|asks for ever|--time-limit 60
eat|used more than 50 MB|--memory-limit 50"))
    expect 1 '*read stdin*' read "$1" --sizes 6
}

# C++. A compiler that remembers its program spares some thirty builds of the same file.
shim=$root/sko-lib-shim/skolib
g++ -O1 -std=c++17 "$shim/skolib.cpp" flawed.cpp "$built/libsko_lib_shim.a" -o ../alone
cat >'../caching g++' <<'END'
#!/usr/bin/env bash
[[ -e $0.out ]] || g++ -Wall -Wextra -Werror "${@:1:$#-1}" "$0.out" && cp "$0.out" "${!#}"
END
chmod +x '../caching g++'
(
    export CXX="$scratch/caching g++"
    exact flawed.cpp '' 13 8 ../alone
    exact flawed.cpp needle 8 13 ../alone
    exact flawed.cpp noisy 6 7 ../alone
    exact flawed.cpp threads 6 7 ../alone
    verdicts flawed.cpp <<'END'
_exit|ended without calling odpowiedz
quick_exit|ended without calling odpowiedz
late_crash|failed after odpowiedz
breed|started more than 200 processes
END
)
expect 0 '* 13 8 5 *' '' ../alone --sizes 13 --budget 600
CXX='clang++ -m32' expect 0 '*right answer*' '' "$root/sko-lib-shim/examples/walk.cpp" --game '50 adaptive'
echo 'int main() { undeclared(); }' >broken.cpp
expect 2 '*error:*undeclared*does not compile' '' broken.cpp
CXX=no-such-compiler expect 2 '*cannot run no-such-compiler*' '' broken.cpp
echo 'C++: ok'

# Python.
cp flawed.py "$shim/skolib.py" "$built/libsko_lib_shim.so" ..
python=$(python3 -c 'import sys; print(sys.executable)')
export PYTHON=$python
exact flawed.py needle 8 13 "$python" ../flawed.py
exact flawed.py noisy 6 7 "$python" ../flawed.py
exact flawed.py seeded 6 7 "$python" ../flawed.py
expect 0 '* 6 7 5 *' threads flawed.py --sizes 6 --budget 600
verdicts flawed.py <<<'_exit|ended without calling odpowiedz'
echo 'def (' >broken.py
expect 2 '*SyntaxError*does not compile' '' broken.py
echo 'Python: ok'

# Rust, as a user's package. knight-cli/tests/sko_judge.rs has its other flaws.
mkdir -p package/src
cp "$root/sko-lib-shim/testbed/src/flawed.rs" package/src/main.rs
cat >package/Cargo.toml <<END
[package]
name = "entry"
edition = "2024"

[dependencies]
knight-core.path = "$root/knight-core"
sko-lib-shim.path = "$root/sko-lib-shim"
END
row=$(one_by_one needle 8 "$built/flawed-entry")
expect 0 "$row" needle package --sizes 8 --budget 600
[[ $(ls package) == $'Cargo.toml\nsrc' ]] || { echo 'the build left files behind' >&2; exit 1; }
printf '[package]\nname = "entry"\nedition = "2024"\n' >package/Cargo.toml
expect 2 '*does not build*unresolved import*' '' package
echo 'Rust: ok'

cd "$root"
rust=$(rust_with_targets)
PATH="$rust:$PATH" cargo check --locked --workspace --target-dir "$built/../other-systems" \
    --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
