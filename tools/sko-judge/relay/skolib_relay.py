"""The relay: what `knight sko judge` and `knight sko build` give a Python entry as its skolib.py. It
passes the calls on to a judge, and copies the process when told to. A program that runs on its own
starts `knight sko serve` as its judge. sko-lib-shim/src/wire.rs describes the messages."""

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

_HELLO, _QUESTION, _GUESS, _COPY_ENDED, _CANNOT_FORK, _EXITING, _WATCHED, _FORBIDDEN = range(8)
_PROCEED, _FORK = range(2)
_MESSAGE, _ORDER = struct.Struct("5q"), struct.Struct("2q")
_KNIGHT = os.fsdecode(b"@KNIGHT@")  # The command that wrote this file.
_NO_GAME = 2  # The shim's status for a game that it could not start.
_DEED_BYTES = 512  # The room for the text after _FORBIDDEN.

# The events of Python's audit hooks that the real judges forbid.
_DEEDS = {
    event: deed
    for deed, events in [
        ("opened a file", "open os.listdir os.scandir sqlite3.connect"),
        ("started a thread", "_thread.start_new_thread _thread.start_joinable_thread"),
        ("started a process", "os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system"),
        ("started a process", "subprocess.Popen _posixsubprocess.fork_exec _winapi.CreateProcess"),
    ]
    for event in events.split()
}
# What these modules do is not the entry's doing. They import, quote source lines in a traceback or a
# warning, and make the judge's copies.
_BLAMELESS = {
    "_frozen_importlib", "_frozen_importlib_external", "importlib._bootstrap",
    "importlib._bootstrap_external", "linecache", __name__,
}

_turn = _thread.allocate_lock()  # Threads take turns on the socket.
_spent = 0.0  # The entry's own CPU time up to its latest call. A copy inherits it.
_resumed_at = 0.0  # This process's clock when that call returned.
_server = None  # The process of `knight sko serve`, if there is one.
_has_guessed = False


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


def _watch(entry):
    """From now on, tells the judge if the code in the folder of the file `entry` breaks its rules."""
    folder = os.path.dirname(entry)

    def is_the_entrys_doing(frame):
        while frame and frame.f_globals.get("__name__") not in _BLAMELESS:
            if os.path.dirname(frame.f_code.co_filename) == folder:
                return True
            frame = frame.f_back
        return False

    def on_event(event, arguments, depth=1):
        is_foreign = event == "ctypes.dlsym"
        if not (is_foreign or event in _DEEDS) or not is_the_entrys_doing(sys._getframe(depth)):
            return
        if is_foreign:  # Python cannot tell what a C function does.
            _judge.sendall(_MESSAGE.pack(_WATCHED, False, 0, 0, os.getpid()))
        elif event != "open" or not isinstance(arguments[0], int):  # A number is an open file.
            names = [repr(it) for it in arguments[:1] if isinstance(it, (str, bytes, os.PathLike))]
            deed = "{} with {}({})".format(_DEEDS[event], event, "".join(names))
            text = deed.encode()[:_DEED_BYTES].ljust(_DEED_BYTES, b"\0")
            _judge.sendall(_MESSAGE.pack(_FORBIDDEN, 0, 0, 0, os.getpid()) + text)
            _judge.recv(1)  # No order comes: the judge ends this process.
            os._exit(1)

    def start_thread(*arguments, start=_thread.start_new_thread):
        on_event("_thread.start_new_thread", (), depth=2)
        return start(*arguments)

    if not _server and hasattr(sys, "addaudithook"):
        import warnings  # Without it, the interpreter itself opens the entry to quote a line.

        sys.addaudithook(on_event)
        # Python 3.11 has no event for a new thread.
        _thread.start_new_thread = _thread.start_new = start_thread
        if "threading" in sys.modules:
            sys.modules["threading"]._start_new_thread = start_thread
        _judge.sendall(_MESSAGE.pack(_WATCHED, True, 0, 0, os.getpid()))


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
    global _spent, _resumed_at, _has_guessed
    if _server and _has_guessed:
        # The server ended with the first guess, so it cannot object to this call.
        print("skolib: the entry made another call after odpowiedz", file=sys.stderr, flush=True)
        os._exit(1)
    _has_guessed = signal == _GUESS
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
    """Names the knight's square and raises SystemExit, as the official library does. That library
    calls the arguments xs and ys, and the statement xS and yS."""
    _call(_GUESS, xS if xs is None else xs, yS if ys is None else ys)
    sys.exit(0)
