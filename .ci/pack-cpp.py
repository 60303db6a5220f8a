"""`knight pack cpp` as a user runs it: answers against the native build's, and the targets.

Usage: pack-cpp.py KNIGHT TESTS OLD_RUST, in an empty folder. `.ci/pack.sh` calls it.
"""

import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

KNIGHT, TESTS, OLD_RUST = map(Path, sys.argv[1:])
SOLUTIONS = TESTS / "solutions"
STANDARD = "-std=c++11 -pedantic-errors"
COMPILERS = [f"g++ -O2 -m64 {STANDARD}", "g++ -O2 -m32 -std=gnu++98", f"clang++ -O1 {STANDARD}"]
# The fastest of this many runs counts, which is the one that other work disturbed least.
TIMED_RUNS = 7
# The processor's flag must not reach WebAssembly, and the `--cfg` must.
os.environ["RUSTFLAGS"] = "--cfg chosen -C target-cpu=x86-64"

random.seed(1)


def lines(count, line):
    return "".join(f"{line()}\n" for _ in range(count)).encode()


def numbers(count, bound):
    return " ".join(str(random.randrange(bound)) for _ in range(count))


# The input of each program, and the most bytes that its file may have.
PROGRAMS = {
    "holes": (lines(1, lambda: "#" + "." * 28 + "#") + lines(29, lambda: "." * 30), 102_400),
    "wide_sizes": (numbers(200_000, 10**13).encode(), 40_000),
    "c_math": (lines(5000, lambda: random.randrange(2, 10**4)) + b"3\n", 40_000),
    "thread_locals": (b"", 40_000),
    "raw_streams": (bytes(range(256)) * 1000, 40_000),
    "untouched": (b"deeper\n", 40_000),
    "errors": (b"12 x 99999999999 -", 50_000),
    "bfs": (b"1500 0 0\n3 1 1\r\n1500 700 3", 40_000),
    "between": (lines(3000, lambda: f"{random.randrange(3, 99)} {numbers(2, 3)}") + b"2 5 5\n", 40_000),
    "collections": (lines(30_000, lambda: numbers(3, 5000)), 65_536),
    "floats": (lines(3000, lambda: f"{random.gauss(0, 1e3)} {random.random():e}"), 102_400),
    "numbers": (lines(10**6, lambda: random.randrange(-(10**9), 10**9)), 40_000),
    "pushes": (b"17000000\n", 40_000),
    "with_proconio": (f"500000 {' '.join(map(str, range(500_000)))}".encode(), 40_000),
    "heap": (b"", 40_000),
    "streams": (b"a\0b\n\xff\n" + "żółw".encode() * 3000 + b"\nup to;" + bytes(range(256)) * 99, 65_536),
    "interactive": (b"<><><><><><", 40_000),
}


def check(holds, failure):
    if not holds:
        sys.exit(f"pack-cpp.py: {failure}")


def pack(name, source, **variables):
    command = [KNIGHT, "pack", "cpp", *source, "-o", f"{name}.cpp"]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def native(name):
    return f"target/release/{name}"


def run(program, name):
    """The status, stdout and stderr. The message of a panic or an `Err` is not kept by a packed program."""
    with open(f"{name}.in", "rb") as stdin:
        done = subprocess.run(program, stdin=stdin, capture_output=True, timeout=60)
    return done.returncode, done.stdout, done.returncode in (1, 101) or done.stderr


def measure(program, name):
    """Milliseconds of the processor, and the most megabytes resident."""
    command = ["/usr/bin/time", "-f", "%M", program]
    with open(f"{name}.in", "rb") as stdin:
        child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        kilobytes = int(child.stderr.read())
        usage = os.wait4(child.pid, 0)[2]
    return (usage.ru_utime + usage.ru_stime) * 1000, kilobytes / 1024


def play(program, secret):
    """A read that waits for too much, or output that is held back, hangs until the timeout."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    child = subprocess.Popen(["timeout", "20", program], **pipes)
    while guess := child.stdout.read(99):
        if not guess.isspace():
            child.stdin.write(b"<" if secret < int(guess) else b">" if secret > int(guess) else b"=")
    return child.wait()


def compare(name, compilers, **variables):
    """Packs the program, and holds what each compiler makes of it to the native build."""
    text, most = PROGRAMS[name]
    lone = SOLUTIONS / f"lone/{name}.rs"
    packed = pack(name, [lone] if lone.exists() else [SOLUTIONS, "--bin", name], **variables)
    check(packed.returncode == 0, packed.stderr)
    check(("needs C++11" in packed.stderr) == (name == "streams"), f"{name}: {packed.stderr}")
    source = Path(f"{name}.cpp").read_text()
    print(f"{name}.cpp: {len(source)} bytes (target {most})", flush=True)
    check(len(source) <= most, f"{name}.cpp is too long")
    for word in ["asm", str(SOLUTIONS), os.environ["KNIGHT_CACHE"]]:
        check(word not in source, f"{name}.cpp contains {word}")
    Path(f"{name}.in").write_bytes(text)
    expected = run(native(name), name)
    check(expected[1], f"{name} prints nothing")
    for index, compiler in enumerate(compilers):
        subprocess.run([*compiler.split(), "-w", f"{name}.cpp", "-o", f"{name}{index}"], check=True)
        check(run(f"./{name}{index}", name) == expected, f"{name} answers otherwise with {compiler}")


OTHER_COMPILERS = {
    # The C library for 32 bits is another one, with other last digits.
    "c_math": [COMPILERS[0], COMPILERS[2]],
    # It reads the clocks.
    "streams": [COMPILERS[0], "g++ -O2 -m32", "g++ -fsanitize=address,undefined -fno-sanitize-recover=all"],
}
manifest = ["--manifest-path", SOLUTIONS / "Cargo.toml", "--target-dir", "target"]
subprocess.run(["cargo", "build", "--quiet", "--release", "--workspace", *manifest], check=True)
with ThreadPoolExecutor(2) as pool:
    list(pool.map(lambda name: compare(name, OTHER_COMPILERS.get(name, COMPILERS)), PROGRAMS))

for index, compiler in enumerate(COMPILERS):
    check(play(f"./interactive{index}", 333) == 42, f"no dialogue with {compiler}")

for name in ["bfs", "numbers"]:
    runs = [(measure(f"./{name}0", name), measure(native(name), name)) for _ in range(TIMED_RUNS)]
    ours, theirs = (min(side)[0] for side in zip(*runs))
    # A busy machine must not fail the run, so this is only shown.
    verdict = "met" if ours <= 1.5 * theirs else "MISSED"
    print(f"{name}.cpp: {ours:.0f} ms against {theirs:.0f}, {ours / theirs:.2f} times (target 1.5: {verdict})")

for name, text, most in [("pushes", "17000000\n", 1.5), ("untouched", "", 1.5), ("untouched", "deeper\n", 2)]:
    Path(f"{name}.in").write_text(text)
    ours, theirs = measure(f"./{name}0", name)[1], measure(native(name), name)[1]
    print(f"{name}.cpp: {ours:.0f} MB against {theirs:.0f}, {ours / theirs:.2f} times (target {most})")
    check(ours <= most * theirs, f"{name}.cpp takes too much memory")

print("With the oldest Rust:")
for name in ["between", "thread_locals", "raw_streams", "errors"]:
    compare(name, COMPILERS[:1], PATH=f"{OLD_RUST}:{os.environ['PATH']}")

REFUSALS = {
    "system": "std::fs::File::open std::fs::read_to_string std::fs::OpenOptions::open Path::exists "
    "std::fs::read std::process::id Command::status std::env::vars TcpListener::bind catch_unwind "
    "set_hook",
    "seed": "getrandom packed",
    "threads": "std::thread::spawn",
    "foreign": "getchar",
    "processor": "avx2 x86",
}
for cfg, names in REFUSALS.items():
    refused = pack("unpackable", [TESTS / "unpackable"], RUSTFLAGS=f"--cfg={cfg}")
    check(refused.returncode == 2 and not Path("unpackable.cpp").exists(), f"{cfg} is not refused")
    for name in names.split():
        check(re.search(rf"{name}\b", refused.stderr), f"{name} is not named in: {refused.stderr}")
