#!/usr/bin/env bash
# `knight sko judge` and `build` on entries in C++, Python and Rust, and `cargo check` for Windows and macOS.
set -euo pipefail
. .ci/tools.sh

apt_install gdb
root=$PWD
cargo build --quiet --locked -p knight-cli -p sko-lib-shim -p sko-testbed
built=$(realpath "${CARGO_TARGET_DIR:-target}")/debug
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
unset SKO_TRANSCRIPT SKO_MAX_QUESTIONS SKO_GAME FLAW CXX PYTHON
export PYTHONDONTWRITEBYTECODE=1 PATH=$built:$PATH

# The entries lie far from the checkout, on a path with spaces, beside another skolib.
mkdir "$scratch/my entries"
cd "$scratch/my entries"
cp "$root"/sko-lib-shim/testbed/entries/flawed.{cpp,py} .
printf 'int daj_n();\nint pytanie(int x, int y);\nvoid odpowiedz(int xs, int ys);\n' >skolib.h
echo 'raise SystemExit("the skolib.py beside the entry was used")' >skolib.py

# gives STATUS PATTERN COMMAND...: the command exits with STATUS, and its output matches.
gives() {
    local wanted=$1 pattern=$2 status=0 output
    shift 2
    output=$("$@" 2>&1 | tr -s ' ') || status=$?
    if [[ $status != "$wanted" || $output != $pattern ]]; then
        printf '%s: wanted status %s and "%s", but got status %s and:\n%s\n' \
            "$*" "$wanted" "$pattern" "$status" "$output" >&2
        exit 1
    fi
}

# expect STATUS PATTERN FLAW ARGUMENTS...: the same for the judge.
expect() {
    gives "$1" "$2" env FLAW="$3" knight sko judge "${@:4}"
}

# debugged PATTERN FLAW ARGUMENTS...: the commands that the judge prints for a crash lead to PATTERN.
debugged() {
    local commands
    commands=$(FLAW=$2 knight sko judge "${@:3}" --sizes 6 2>&1 | sed -n '/^To see it/,$s/^  //p') || true
    gives 0 "$1" env FLAW="$2" bash -ec "$commands || true" </dev/null
}

# plays_alone COMMAND...: what `build` made gives the shim's verdicts.
plays_alone() {
    gives 0 "$(../alone <<<'6 at 4 6' 2>&1)" "$@" <<<'6 at 4,6'
    gives 0 'OK?x = 6, y = 5?questions: *' "$@" <"$root/examples/sko-board.txt"
    gives 0 '*pytanie(1, 1) -> *OK*' env SKO_GAME='20 adaptive' SKO_TRANSCRIPT=1 "$@"
    gives 1 'skolib: wrong answer (1, 1)*BLAD*' env FLAW=wrong "$@" <<<'6 at 4 6'
    gives 1 'skolib: pytanie: * is off the 6x6 board*' env FLAW=outside "$@" <<<'6 at 4 6'
    gives 1 '*ended without calling odpowiedz*' env FLAW=exit "$@" <<<'6 at 4 6'
    gives 2 'skolib: line 1: n = 3 is refused*' "$@" <<<'3 adaptive'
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
no_children|failed after odpowiedz
panic_status|failed (exit status: 101)?To see it
breed|started more than 200 processes
END
    knight sko build flawed.cpp -o ../built
    plays_alone ../built
    ulimit -Ss 8192
    expect 0 '*right answer*' deep flawed.cpp --game '6 at 4 6'
    gives 0 'OK*' env FLAW=deep ../built <<<'6 at 4 6'
)
expect 0 '* 13 8 5 *' '' ../alone --sizes 13 --budget 600
CXX='clang++ -m32' expect 0 '*right answer*' '' "$root/sko-lib-shim/examples/walk.cpp" --game '50 adaptive'
cat >memory.cpp <<'END'
#include <cstdlib>
#include <cstring>
#include "skolib.h"
int unused[10000][10000];
int main() {
    const int n = daj_n();
    char* volatile heap = static_cast<char*>(std::malloc(SIZE));
    std::memset(heap, unused[n][n], SIZE);
    if (n == 5) heap[SIZE] = 1;
    if (n == 6) *static_cast<volatile int*>(nullptr) = 1;
    odpowiedz(1, 1);
}
END
small=(memory.cpp "--cxx-flags=-DSIZE='(1 << 10)'")
sanitized=(memory.cpp --memory-limit 50 --cxx-flags '-fsanitize=address -O0 -DSIZE=49000000')
expect 0 '*right answer*38? MB of address space*' '' "${small[@]}" --game '4 at 1 1'
expect 0 "*right answer*includes the sanitizer's*" '' "${sanitized[@]}" --game '4 at 1 1'
expect 1 '*ERROR: AddressSanitizer*memory.cpp:9*ABORTING*' '' "${sanitized[@]}" --sizes 5
debugged '*SIGSEGV*#0 *main ()*memory.cpp:10*' '' "${small[@]}"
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
expect 0 '* 6 7 5 *' c_thread flawed.py --sizes 6 --budget 600
expect 0 '*right answer*' keywords flawed.py --game '6 at 4 6'
expect 1 '*call last):? File "'"$PWD"'/flawed.py"*' crash flawed.py --sizes 6
debugged '*post mortem*1 / 0*' crash flawed.py
gives 2 '*has another skolib.py*' knight sko build flawed.py -o .
plays_alone "$python" sko-pdb/skolib_start.py flawed.py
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
debugged '*misbehave (flaw=*main.rs*' crash package
printf '[package]\nname = "entry"\nedition = "2024"\n' >package/Cargo.toml
expect 2 '*does not build*unresolved import*' '' package

# A signal to the command alone stops a build at once, and leaves nothing behind.
echo 'fn main() { std::fs::write("../began", "").unwrap(); loop { std::thread::park() } }' >package/build.rs
mkdir ../temporary
TMPDIR=$scratch/temporary timeout --foreground -k 5 60 knight sko judge package &
until [[ -e began ]] || ! kill -0 $!; do sleep 0.1; done
kill $!
status=0
wait $! || status=$?
[[ $status == 143 && -z $(ls ../temporary) ]] || { echo "SIGTERM in a build: status $status" >&2; exit 1; }
echo 'Rust: ok'

cd "$root"
rust=$(rust_with_targets)
PATH="$rust:$PATH" cargo check --locked --workspace --target-dir "$built/../other-systems" \
    --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
