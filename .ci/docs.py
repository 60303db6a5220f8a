"""Runs the commands in the README and the docs, and compares the output where it is shown.

    python3 .ci/docs.py [PAGE...]

An `sh`, `python` or `cpp` block must succeed, and so must each `cargo run` in the text. In a
`console` block, each `$ ` line (with any `> ` lines below it) must print what follows it, on stdout
and stderr together. There, a line `...` stands for any lines, and `[..]` for any text within a
line. Each page has a scratch folder with links to the checkout's folders.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Cargo works on the checkout itself, so that what CI has built is not built again.
PRELUDE = """
cargo() { (if [[ ! -e Cargo.toml && $1 != new ]]; then cd "$0"; fi; command cargo "$@"); }
"""
RUNNERS = {"python": "python3", "cpp": "(g++ -x c++ - -o example && ./example)"}
# .ci/run has just run this one.
ALREADY_RUN = "cargo test --workspace"


def steps(page: Path) -> list[tuple[str, str | None]]:
    """Each script of the page, with the output that is shown for it."""
    text = page.read_text()
    inline = re.findall(r"`(cargo run [^`]*)`", text)
    found = [("set -o pipefail\n" + command.replace(r"\|", "|"), None) for command in inline]
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S):
        if language == "sh":
            lines = [line for line in block.splitlines() if not line.startswith(ALREADY_RUN)]
            found.append(("\n".join(["set -eo pipefail", *lines]), None))
        elif language in RUNNERS:
            found.append((f"{RUNNERS[language]} <<<{shlex.quote(block)}", None))
        elif language == "console":
            if not block.startswith("$ "):
                sys.exit(f"{page}: a console block must start with a command:\n{block}")
            for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, shown = re.fullmatch(r"([^\n]*\n(?:>[^\n]*\n)*)(.*)", step, re.S).groups()
                found.append((re.sub(r"^> ?", "", command, flags=re.M), shown))
    return found


def matches(shown: str, printed: str) -> bool:
    def pattern(line: str) -> str:
        return r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("[..]"))) + r"\n"

    printed = "".join(line.rstrip() + "\n" for line in printed.splitlines())
    return re.fullmatch("".join(map(pattern, shown.splitlines())), printed) is not None


def faults(page: Path) -> int:
    count, start = 0, time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {entry.name for entry in ROOT.iterdir() if entry.is_dir()} | {"dist"}
        for name in folders - {".git", ".cargo"}:
            Path(scratch, name).symlink_to(ROOT / name)
        for script, shown in steps(page):
            run = subprocess.run(
                ["bash", "-c", PRELUDE + script, ROOT], cwd=scratch, timeout=900, errors="replace",
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            if not (run.returncode == 0 if shown is None else matches(shown, run.stdout)):
                count += 1
                wanted = "" if shown is None else f"--- the page shows\n{shown}"
                print(f"{page}:\n{script}\n--- exit {run.returncode}\n{run.stdout[-4000:]}{wanted}")
    for link in re.findall(r"\]\((?!https?:)([^)#]*)(?:#[^)]*)?\)", page.read_text()):
        if not (page.parent / link).exists():
            count += 1
            print(f"{page}: the link to {link} leads nowhere")
    print(f"{page.name}: {len(steps(page))} run, {count} wrong, {time.monotonic() - start:.0f} s", flush=True)
    return count


pages = list(map(Path, sys.argv[1:])) or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
sys.exit(sum(map(faults, pages)) > 0)
