#!/usr/bin/env bash
# Builds and runs C++ and Python entries against the shim. Needs cargo, g++ and python3.
set -euo pipefail
cd "$(dirname "$0")"

cargo build --quiet --release -p sko-lib-shim
release=$(cargo metadata --format-version 1 --no-deps |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["target_directory"])')/release
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PYTHONPATH=skolib PYTHONDONTWRITEBYTECODE=1 SKO_LIBRARY=$release/libsko_lib_shim.so
unset SKO_TRANSCRIPT SKO_MAX_QUESTIONS SKO_GAME

board='5
4 3 2 1 2
3 0 3 2 3
2 3 2 1 2
1 2 1 4 3
2 3 2 3 2'

# expect STATUS TEXT INPUT COMMAND...: the command exits with STATUS and writes TEXT.
expect() {
    local wanted=$1 text=$2 input=$3 status=0 output
    shift 3
    output=$("$@" <<<"$input" 2>&1) || status=$?
    if [[ $status != "$wanted" || $output != *"$text"* ]]; then
        printf '%s: wanted status %s and "%s", but got status %s and:\n%s\n' \
            "$*" "$wanted" "$text" "$status" "$output" >&2
        exit 1
    fi
}

expect_a_working_entry() {
    expect 0 $'OK\nx = 2, y = 2\nquestions: ' "$board" "$@"
    expect 0 $'OK\nx = 30, y = 7\nquestions: ' '50 at 30 7' "$@"
    expect 0 $'OK\nx = ' '20 adaptive' "$@"
    expect 1 'past the limit of 5' '20 adaptive' env SKO_MAX_QUESTIONS=5 "$@"
    expect 2 'line 1: n = 3' '3 adaptive' "$@"
}

# compile SOURCE FLAGS... With -static, glibc warns of network functions that are never called.
compile() {
    g++ -O3 -std=c++17 -Wall -Wextra -Werror "${@:2}" -I skolib skolib/skolib.cpp "$1" \
        "$release/libsko_lib_shim.a" -o "$scratch/entry" 2>"$scratch/log" ||
        { cat "$scratch/log" >&2; exit 1; }
}

unanswered='ended without calling odpowiedz'
echo 'int main() {}' >"$scratch/silent.cpp"
printf '#include "skolib.h"\nint main() { pytanie(1, 1); }\n' >"$scratch/unanswered.cpp"

for linking in -pie -static; do
    compile examples/walk.cpp $linking
    expect_a_working_entry "$scratch/entry"
    for source in silent unanswered; do
        compile "$scratch/$source.cpp" $linking
        expect 1 "$unanswered" "$board" "$scratch/entry"
    done
    echo "C++ ($linking): ok"
done

expect_a_working_entry python3 examples/walk.py
expect 1 "$unanswered" "$board" python3 -c 'import skolib'
expect 1 "$unanswered" "$board" python3 -c 'import skolib; skolib.pytanie(1, 1)'
expect 1 'off the 5x5 board' "$board" python3 -c 'import skolib; skolib.pytanie(2**64 + 1, 1)'
expect 0 OK "$board" python3 -c 'import skolib; skolib.odpowiedz(xs=2, ys=2)'
expect 0 OK "$board" python3 -c 'import skolib; skolib.odpowiedz(xS=2, yS=2)'
guess=$'from skolib import *\ntry: odpowiedz(2, 2)\n'
expect 1 'another call after odpowiedz' "$board" python3 -c "${guess}except: odpowiedz(1, 1)"
expect 1 ZeroDivisionError "$board" python3 -c "${guess}finally: 1 / 0"
echo 'Python: ok'
