"""Checks a build of one of the examples against answers found by plain breadth-first search.

Usage: check.py EXAMPLE PROGRAM
"""

import random
import subprocess
import sys
from collections import deque

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def search(side, source, blocked=frozenset()):
    distances, queue = {source: 0}, deque([source])
    while queue:
        x, y = queue.popleft()
        for dx, dy in JUMPS:
            to = (x + dx, y + dy)
            if 0 <= min(to) and max(to) < side and to not in blocked and to not in distances:
                distances[to] = distances[x, y] + 1
                queue.append(to)
    return distances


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


def run_program(text):
    output = subprocess.run(sys.argv[2], input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [[int(word) for word in line.split()] for line in output.stdout.splitlines()]


CHECKS = {"grid-tour": grid_tour, "corner-distances": corner_distances, "knight-jump": knight_jump}
CHECKS[sys.argv[1]](run_program)
