"""The skolib that `knight sko judge` gives a Python entry. It only passes the calls on to the
judge, and copies the process when told to. sko-lib-shim/src/wire.rs describes the messages."""

# `socket` and `threading` would take longer to import than a small game takes to play.
import _socket
import _thread
import operator
import os
import struct
import sys
import time

__all__ = ["daj_n", "pytanie", "odpowiedz"]

_HELLO, _QUESTION, _GUESS, _COPY_ENDED, _CANNOT_FORK = range(5)
_PROCEED, _FORK = range(2)
_MESSAGE, _ORDER = struct.Struct("5q"), struct.Struct("2q")

_turn = _thread.allocate_lock()  # Threads take turns on the socket.
_spent = 0.0  # The entry's own CPU time up to its latest call. A copy inherits it.
_resumed_at = 0.0  # This process's clock when that call returned.


def _connect(address):
    on_windows = os.name == "nt"
    judge = _socket.socket(_socket.AF_INET if on_windows else _socket.AF_UNIX)
    judge.connect(("127.0.0.1", int(address)) if on_windows else address)
    return judge


def _exchange(signal, x, y):
    try:
        _judge.sendall(_MESSAGE.pack(signal, x, y, int(_spent * 1e6), os.getpid()))
        return _ORDER.unpack(_judge.recv(_ORDER.size, _socket.MSG_WAITALL))
    except (OSError, struct.error):
        os._exit(1)  # With the judge gone, there is nobody left to play for.


def _fork():
    """As os.fork, or None where no faithful copy can be made."""
    if not hasattr(os, "fork") or _thread._count() > 0:
        return None
    # Python seeds `random` anew in a copy, which would change the game of a seeded entry.
    random = sys.modules.get("random")
    state = random.getstate() if hasattr(random, "getstate") else None
    try:
        copy = os.fork()
    except OSError:
        return None
    if copy == 0 and state:
        random.setstate(state)
    return copy


def _call(signal, x, y):
    """Tells the judge of a call and gives its result, perhaps in a copy of this process."""
    global _spent, _resumed_at
    # A huge integer must stay off the board.
    x, y = (max(-(2**63), min(operator.index(value), 2**63 - 1)) for value in (x, y))
    with _turn:
        _spent += time.process_time() - _resumed_at
        while True:
            order, result = _exchange(signal, x, y)
            copy = _fork() if order == _FORK else None
            if order == _PROCEED or copy == 0:
                _resumed_at = time.process_time()
                return result
            signal, x = (_COPY_ENDED, os.waitpid(copy, 0)[1]) if copy else (_CANNOT_FORK, 0)


_judge = _connect(os.environ["SKO_JUDGE_V1"])
_side = _call(_HELLO, -1, 0)


def daj_n():
    """The side of the board."""
    return _side


def pytanie(x, y):
    """The fewest moves that take the knight to column x, row y."""
    return _call(_QUESTION, x, y)


def odpowiedz(xS, yS):
    """Names the knight's square and ends the program."""
    _call(_GUESS, xS, yS)
    os._exit(0)
