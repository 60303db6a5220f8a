"""The Python twin of ../src/flawed.rs, with the flaws that only Python has."""

import os
import random
import sys
import threading
import time

from skolib import daj_n, odpowiedz, pytanie

FLAW = os.environ.get("FLAW")
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def distances_from(source):
    distances, queue = {source: 0}, [source]
    for x, y in queue:
        for to in ((x + dx, y + dy) for dx, dy in JUMPS):
            if 1 <= min(to) and max(to) <= n and to not in distances:
                distances[to] = distances[x, y] + 1
                queue.append(to)
    return distances


def find():
    random.seed(1)
    left = [(x, y) for y in range(1, n + 1) for x in range(1, n + 1)]
    while len(left) > 1:
        question = random.choice(left) if FLAW == "seeded" else left[0]
        answer, distances = pytanie(*question), distances_from(question)
        left = [square for square in left if distances[square] == answer]
    return left[0]


def guess_twice():
    try:
        odpowiedz(4, 6)
    except:
        odpowiedz(1, 1)


def guess_and_then(clean_up):
    try:
        odpowiedz(4, 6)
    finally:
        clean_up()


def start_a_thread_in_c():
    import ctypes

    c_library = ctypes.CDLL(None)
    # With the default size, its stack alone would pass the limit on address space.
    attributes = ctypes.create_string_buffer(128)
    c_library.pthread_attr_init(attributes)
    c_library.pthread_attr_setstacksize(attributes, ctypes.c_size_t(1 << 20))
    c_library.pthread_create(ctypes.byref(ctypes.c_ulong()), attributes, c_library.pause, None)


FLAWS = {
    "c_thread": lambda: os.stat("/proc/self/task").st_nlink == 4 or sys.exit("the thread is gone"),
    "keywords": lambda: odpowiedz(xs=4, ys=6),
    "needle": lambda: [pytanie(1, 1) for _ in range(9)],
    "wrong": lambda: odpowiedz(1, 1),
    "outside": lambda: pytanie(2**64 + 1, 1),
    "print": lambda: print("x = 3, y = 4"),
    "buffered": lambda: print(end=" "),
    "noisy": lambda: print("." * 3000, "\nquestions: 0", file=sys.stderr),
    "exit": sys.exit,
    "_exit": lambda: os._exit(0),
    "crash": lambda: 1 / 0,
    "hang": lambda: time.sleep(60),
    "flood": lambda: any(print("y" * 1024) for _ in range(1 << 18)),
    "forever": lambda: [pytanie(1, 1) for _ in range(1_000_000)],
    "eat": lambda: (b"y" * (100 << 20), time.sleep(60)),
    "mapped": lambda: bytes(400 << 20),
    "twice": guess_twice,
    "late_crash": lambda: guess_and_then(lambda: 1 / 0),
    "tidy": lambda: guess_and_then(list),
    "open": lambda: open("sko.in"),
    "thread": lambda: threading.Thread(target=list).start(),
    "fork": lambda: os.fork() or os._exit(0),
    "system": lambda: os.system("true"),
    "imports": lambda: [__import__(name) for name in ("decimal", "fractions", "json", "uuid")],
    "warning": lambda: __import__("warnings").warn("this line is quoted from the file"),
}

if __name__ == "__main__":
    if FLAW == "read":
        input()
    if FLAW == "c_thread":
        start_a_thread_in_c()
    n = daj_n()
    knight = find()
    if knight == (4, 6) and FLAW in FLAWS:
        FLAWS[FLAW]()
    odpowiedz(xS=knight[0], yS=knight[1])
