"""The skolib that `knight sko judge` and `knight sko build` give a Python entry. It only passes the
calls on to a judge, and copies the process when told to. A program that runs on its own starts
`knight sko serve` for a judge. sko-lib-shim/src/wire.rs describes the messages."""

# The public modules would take longer to import than a small game takes to play.
import _signal
import _socket
import _thread
import operator
import os
import struct
import sys
import time

__all__ = ["daj_n", "pytanie", "odpowiedz"]

_HELLO, _QUESTION, _GUESS, _COPY_ENDED, _CANNOT_FORK, _EXITING = range(6)
_PROCEED, _FORK = range(2)
_MESSAGE, _ORDER = struct.Struct("5q"), struct.Struct("2q")
_KNIGHT = os.fsdecode(b"@KNIGHT@")  # The command that wrote this file.
_NO_GAME = 2  # The shim's status for a game that it could not start.

_turn = _thread.allocate_lock()  # Threads take turns on the socket.
_spent = 0.0  # The entry's own CPU time up to its latest call. A copy inherits it.
_resumed_at = 0.0  # This process's clock when that call returned.
_server = None  # The process of `knight sko serve`, if there is one.


def _connect(address):
    on_windows = os.name == "nt"
    judge = _socket.socket(_socket.AF_INET if on_windows else _socket.AF_UNIX)
    judge.connect(("127.0.0.1", int(address)) if on_windows else address)
    return judge


def _start_server():
    global _server
    import atexit, shutil, socket, subprocess

    knight = shutil.which(_KNIGHT) or shutil.which("knight")
    if not knight:
        print(f"skolib: cannot run {_KNIGHT}, or any knight on PATH, to play the game", file=sys.stderr)
        sys.exit(_NO_GAME)
    atexit.register(_end_as_the_server_does)
    if os.name == "nt":
        with socket.create_server(("127.0.0.1", 0)) as listener:
            _server = subprocess.Popen([knight, "sko", "serve", str(listener.getsockname()[1])])
            return listener.accept()[0]
    ours, theirs = socket.socketpair()
    with theirs:
        _server = subprocess.Popen(
            [knight, "sko", "serve", str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            # Ctrl-C in a debugger must not end the game.
            preexec_fn=lambda: _signal.signal(_signal.SIGINT, _signal.SIG_IGN),
        )
    return ours


def _end_as_the_server_does():
    sys.stdout.flush()
    if _server.poll() is None:
        _judge.sendall(_MESSAGE.pack(_EXITING, 0, 0, 0, 0))
    if _server.wait() != 0:
        os._exit(_server.returncode)


def _exchange(signal, x, y):
    try:
        _judge.sendall(_MESSAGE.pack(signal, x, y, int(_spent * 1e6), os.getpid()))
        return _ORDER.unpack(_judge.recv(_ORDER.size, _socket.MSG_WAITALL))
    except (OSError, struct.error):
        if not _server:
            os._exit(1)  # With the judge gone, there is nobody left to play for.
    # The server has written its verdict. An exception leaves a debugger or a profiler running.
    sys.exit(_server.wait())


def _has_one_thread():
    """Counts the threads that C code starts, too."""
    if sys.platform == "darwin":
        import ctypes

        return not ctypes.CDLL(None).pthread_is_threaded_np()
    # This folder has two links, and one more for each thread.
    return os.path.isdir("/proc/self/task") and os.stat("/proc/self/task").st_nlink == 3


def _fork():
    """As os.fork, or None where no faithful copy can be made."""
    # An entry that handles or ignores SIGCHLD would notice a copy's end, or lose its status.
    if not _has_one_thread() or _signal.getsignal(_signal.SIGCHLD) != _signal.SIG_DFL:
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


_address = os.environ.get("SKO_JUDGE_V1")
_judge = _connect(_address) if _address else _start_server()
_side = _call(_HELLO, -1, 0)


def daj_n():
    """The side of the board."""
    return _side


def pytanie(x, y):
    """The fewest moves that take the knight to column x, row y."""
    return _call(_QUESTION, x, y)


def odpowiedz(xs=None, ys=None, *, xS=None, yS=None):
    """Names the knight's square and ends the program. The official library calls the arguments xs
    and ys, and the statement xS and yS."""
    _call(_GUESS, xS if xs is None else xs, yS if ys is None else ys)
    os._exit(0)
