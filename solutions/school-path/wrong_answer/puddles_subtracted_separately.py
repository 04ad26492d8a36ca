"""Mistake: subtracts the paths through each puddle, so a path through two is subtracted twice."""
import sys
from math import comb

columns, rows, _, *numbers = map(int, sys.stdin.read().split())
paths = comb(columns + rows - 2, rows - 1)
for x, y in zip(numbers[::2], numbers[1::2]):
    paths -= comb(x + y - 2, y - 1) * comb(columns - x + rows - y, rows - y)
print(paths % 1_000_000_007)
