"""Times the installed `knight` after an edit to a lone file, against packing a file without the library."""

import subprocess
import tempfile
import time
from pathlib import Path

BOARD = "knight_core::Board::square(n).unwrap()"
CORNER = "knight_core::Square::new(0, 0)"
CALLS = {
    "no library": "n + 1",
    "between": f"knight_core::distance::between({BOARD}, {CORNER}, knight_core::Square::new(1, 1)).unwrap().unwrap()",
    "Problem": f"knight_core::tour::Problem::new({BOARD}).from({CORNER}).solve().unwrap().steps()",
}
TARGETS = {"run": 1.5, "pack cpp": 3, "pack rust": 3}


def seconds(command: str, name: str, folder: str) -> float:
    """The median of three edits, after a first build."""
    source, times = Path(folder, f"{name[0]}.rs"), []
    for edit in range(4):
        source.write_text(
            "fn main() { let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();"
            f'println!("{edit} {{}}", {CALLS[name]}); }}'
        )
        start = time.monotonic()
        subprocess.run(["knight", *command.split(), source], input=b"8\n", capture_output=True, check=True)
        times.append(time.monotonic() - start)
    return sorted(times[1:])[1]


with tempfile.TemporaryDirectory() as folder:
    baseline = seconds("pack cpp", "no library", folder)
    print(f"pack cpp, no library: {baseline:.2f} s")
    for name in ["between", "Problem"]:
        for command, target in TARGETS.items():
            taken = seconds(command, name, folder)
            # A busy machine must not fail the run, so the target is only shown.
            shown = f" (target {target})" if name == "between" else ""
            print(f"{command}, {name}: {taken:.2f} s, {taken / baseline:.1f} times{shown}")
