"""Checks a build of one of the examples against answers found the plain way.

Usage: check.py EXAMPLE PROGRAM
"""

import random
import subprocess
import sys
from collections import Counter, deque
from functools import cache
from itertools import product

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
CHESSBOARD = list(product(range(8), repeat=2))


def search(side, source, blocked=frozenset(), jumps=JUMPS):
    distances, queue = {source: 0}, deque([source])
    while queue:
        x, y = queue.popleft()
        for dx, dy in jumps:
            to = (x + dx, y + dy)
            if 0 <= min(to) and max(to) < side and to not in blocked and to not in distances:
                distances[to] = distances[x, y] + 1
                queue.append(to)
    return distances


def advance(walks, free):
    """How many walks end on each free square, one move after `walks`."""
    after = Counter()
    for ((x, y), count), (dx, dy) in product(walks.items(), JUMPS):
        if (x + dx, y + dy) in free:
            after[x + dx, y + dy] += count
    return after


def name(square):
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def require(holds, case):
    if not holds:
        sys.exit(f"{sys.argv[2]}: wrong answer for {case}")


def grid_tour(run):
    for start in [(x, y) for y in range(8) for x in range(8)]:
        rows = run(f"{start[0] + 1} {start[1] + 1}\n")
        require([len(row) for row in rows] == [8] * 8, start)
        at = {step: (x, y) for y, row in enumerate(rows) for x, step in enumerate(row)}
        require(sorted(at) == list(range(1, 65)) and at[1] == start, start)
        moves = [(at[n + 1][0] - at[n][0], at[n + 1][1] - at[n][1]) for n in range(1, 64)]
        require(all(move in JUMPS for move in moves), start)


def corner_distances(run):
    # The searched board is wider than the squares asked for, so its far edges do not show.
    cases = [(at, moves) for at, moves in search(120, (0, 0)).items() if max(at) < 100]
    # No move gains more than 2 along an axis or 3 along both, and these squares allow that much.
    cases += [((999_999_998, 499_999_999), 499_999_999), ((999_999_999, 999_999_999), 666_666_666)]
    answers = run(f"{len(cases)}\n" + "".join(f"{x + 1} {y + 1}\n" for (x, y), _ in cases))
    require(len(answers) == len(cases), "the number of lines")
    for (square, moves), answer in zip(cases, answers):
        require(answer == [moves], square)


def knight_jump(run):
    seeded, seen = random.Random(1), set()
    for side in [*range(1, 13)] * 15 + [50, 100] * 10:
        squares = [(x, y) for y in range(side) for x in range(side)]
        knight, share = seeded.choice(squares), seeded.choice([0, 0.2, 0.5])
        blocked = {at for at in squares if at != knight and seeded.random() < share}
        marks = "".join("K" if at == knight else "#" if at in blocked else "." for at in squares)
        drawing = "".join(marks[y * side : (y + 1) * side] + "\n" for y in range(side))
        moves = search(side, knight, blocked).get((0, 0), -1)
        require(run(f"{side}\n{drawing}") == [[moves]], "\n" + drawing)
        seen.add(moves)
    assert {-1, 0, 1} <= seen and max(seen) > 10, "the boards must give every kind of answer"


def chess_queries(run):
    cases = [(a, b, moves) for a in CHESSBOARD for b, moves in search(8, a).items()]
    answers = run("".join(f"{name(a)} {name(b)}\r\n" for a, b, _ in cases))
    require(answers == [[moves] for _, _, moves in cases], "some pair of squares")


def plane(run):
    around = search(81, (40, 40))
    squares = product([-25, -7, -2, -1, 0, 1, 2, 3, 4, 18], repeat=2)
    cases = [((x, y), around[x + 40, y + 40]) for x, y in squares]
    for (x, y), moves in [*cases, ((-(10**18), 5 * 10**17), 5 * 10**17)]:
        require(run(f"{x} {y}\n") == [[moves]], (x, y))


def whole_map(run):
    for side in [*range(4, 20), 200]:
        moves = search(side, (0, 0))
        require(run(f"{side}\n") == [[moves[x, y] for x in range(side)] for y in range(side)], side)


def every_leaper(run):
    def fewest(side, a, b):
        jumps = [(p * x, q * y) for x, y in [(a, b), (b, a)] for p, q in product([1, -1], repeat=2)]
        return search(side, (0, 0), jumps=jumps).get((side - 1, side - 1), -1)

    for side in [2, 3, 5, 8, 13, 25]:
        table = [[fewest(side, a, b) for b in range(1, side)] for a in range(1, side)]
        require(run(f"{side}\n") == table, side)


def one_length(run):
    # No leap has the length √3, and those of length 25 or √325 are of several kinds.
    for side, square in [*product([1, 3, 10], [1, 2, 3, 5, 25, 10**6]), (60, 625), (120, 325)]:
        lengths = range(-side, side + 1)
        jumps = [(x, y) for x, y in product(lengths, lengths) if x * x + y * y == square]
        moves = search(side, (0, 0), jumps=jumps)
        table = [[moves.get((x, y), -1) for x in range(side)] for y in range(side)]
        require(run(f"{side} {square}\n") == table, (side, square))


def one_way(run):
    jumps, seeded, seen = [(-2, 0), (2, 0), (-2, 1), (2, 1), (-1, 2), (1, 2)], random.Random(4), set()
    for side in [*range(1, 9)] * 8 + [200] * 6:
        x1, y1, x2, y2 = (seeded.randrange(side) for _ in range(4))
        moves = search(side, (x1, y1), jumps=jumps).get((x2, y2), -1)
        case = f"{side}\n{y1} {x1} {y2} {x2}\n"
        require(run(case) == [[moves]], case)
        seen.add(moves)
    assert {-1, 0, 1} <= seen and max(seen) > 10, "the cases must give every kind of answer"


def shortest_paths(run):
    seeded, seen = random.Random(2), set()
    for width, height in [*product(range(2, 12), repeat=2), (30, 30), (120, 120)]:
        squares = [(x, y) for y in range(height) for x in range(width)]
        start, goal = seeded.sample(squares, 2) if width < 30 else (squares[0], squares[-1])
        share = seeded.choice([0, 0.3]) if width < 30 else 0.02
        free = {at for at in squares if seeded.random() >= share} | {start, goal}
        marks = {at: "." if at in free else "#" for at in squares} | {start: "S", goal: "G"}
        drawing = "".join("".join(marks[x, y] for x in range(width)) + "\n" for y in range(height))
        moves, paths = 0, Counter([start])
        while paths and goal not in paths:
            free -= paths.keys()
            moves, paths = moves + 1, advance(paths, free)
        require(run(drawing) == [[moves if paths else -1, paths[goal]]], "\n" + drawing)
        seen.add(paths[goal])
    assert {0, 1} <= seen and max(seen) > 2**64, "the boards must give every kind of answer"


def staying(run):
    for case in [(1, 0, 0, 0), (3, 2, 0, 0), (3, 1, 1, 1), (8, 30, 6, 4), (25, 100, 12, 9)]:
        side, moves, y, x = case
        walks, free = Counter([(x, y)]), set(product(range(side), repeat=2))
        for _ in range(moves):
            walks = advance(walks, free)
        [[chance]] = run(f"{side} {moves} {y} {x}\n", float)
        require(abs(chance - sum(walks.values()) / 8**moves) < 1e-9, case)


def keypad(run):
    keys, modulus = set(product(range(3), repeat=2)) | {(1, 3)}, 10**9 + 7

    @cache
    def walks(start, end, moves):
        """A long walk is two of half the length."""
        if moves < 2:
            return advance(Counter([start]), keys)[end] if moves else int(start == end)
        half = moves // 2
        return sum(walks(start, key, half) * walks(key, end, moves - half) for key in keys) % modulus

    for digits in [*range(1, 30), 5000, 10**18]:
        count = sum(walks(start, end, digits - 1) for start, end in product(keys, keys)) % modulus
        require(run(f"{digits}\n") == [[count]], digits)


def gathering(run):
    seeded, rides = random.Random(3), {at: search(8, at) for at in CHESSBOARD}
    for count in [0, 1, 1, 1, 2, 2, 2, 3, 4, 7, 20] * 2:
        king, *knights = seeded.sample(CHESSBOARD, count + 1)
        walk = {at: max(abs(at[0] - king[0]), abs(at[1] - king[1])) for at in CHESSBOARD}
        costs = []
        for goal in CHESSBOARD:
            total = sum(rides[knight][goal] for knight in knights)
            costs.append(total + walk[goal])
            for horse, stop in product(knights, CHESSBOARD):
                others = total - rides[horse][goal]
                costs.append(others + walk[stop] + rides[horse][stop] + rides[stop][goal])
        case = " ".join(map(name, [king, *knights]))
        require(run(f"{case}\n") == [[min(costs)]], case)


def chess_tour(run):
    for side in [*range(1, 13), 26]:
        lines = run(f"{side}\n", str)
        if side in [2, 3, 4]:
            require(lines == [["IMPOSSIBLE"]], side)
            continue
        squares = {name(at): at for at in product(range(side), repeat=2)}
        require(sorted(lines) == sorted([word] for word in squares), side)
        tour = [squares[word] for [word] in lines]
        require(all((b[0] - a[0], b[1] - a[1]) in JUMPS for a, b in zip(tour, tour[1:])), side)


def run_program(text, read=int):
    output = subprocess.run(sys.argv[2], input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [[read(word) for word in line.split()] for line in output.stdout.splitlines()]


# An example's check is the function of its name.
globals()[sys.argv[1].replace("-", "_")](run_program)
