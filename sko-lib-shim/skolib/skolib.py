"""The interface of the task Skoczek, over libsko_lib_shim. Squares count from 1.

The library is the file that SKO_LIBRARY names, or else the one beside this file, or else the
workspace's release build.
"""

import ctypes
import operator
import os
import sys
from pathlib import Path

__all__ = ["daj_n", "pytanie", "odpowiedz"]


def _load():
    here = Path(__file__).resolve().parent
    names = {"win32": "sko_lib_shim.dll", "darwin": "libsko_lib_shim.dylib"}
    name = names.get(sys.platform, "libsko_lib_shim.so")
    target = Path(os.environ.get("CARGO_TARGET_DIR") or here.parent.parent / "target")
    built = here / name if (here / name).exists() else target / "release" / name
    try:
        return ctypes.CDLL(os.path.abspath(os.environ.get("SKO_LIBRARY") or built))
    except OSError as error:
        advice = "run `cargo build --release -p sko-lib-shim`, or set SKO_LIBRARY"
        print(f"skolib: {error}; {advice}", file=sys.stderr)
        sys.exit(2)


_library = _load()
_library.skolib_start()


def _call(function, *coordinates):
    # The judge may end the process in any call, and Python would not flush then.
    sys.stdout.flush()
    sys.stderr.flush()
    # ctypes would wrap a huge integer, perhaps onto the board.
    clamped = (max(-(2**63), min(operator.index(value), 2**63 - 1)) for value in coordinates)
    return function(*map(ctypes.c_int64, clamped))


def daj_n():
    """The side of the board."""
    return _call(_library.skolib_daj_n)


def pytanie(x, y):
    """The fewest moves that take the knight to column x, row y."""
    return _call(_library.skolib_pytanie, x, y)


def odpowiedz(xs=None, ys=None, *, xS=None, yS=None):
    """Names the knight's square and raises SystemExit, as the official library does. That library
    calls the arguments xs and ys, and the statement xS and yS."""
    _call(_library.skolib_odpowiedz_and_return, xS if xs is None else xs, yS if ys is None else ys)
    sys.exit(0)
