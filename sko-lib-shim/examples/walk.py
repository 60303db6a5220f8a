"""A simple entry: walks to the knight, one move nearer at a time. It asks far too many questions."""

from skolib import daj_n, odpowiedz, pytanie

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

n = daj_n()
x, y = 1, 1
for left in range(pytanie(x, y), 0, -1):
    moves = [(x + dx, y + dy) for dx, dy in JUMPS if 1 <= x + dx <= n and 1 <= y + dy <= n]
    x, y = next(move for move in moves if pytanie(*move) < left)
odpowiedz(x, y)
