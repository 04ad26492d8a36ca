"""Mistake: uses a puddle's coordinates as indices from 0, which overruns the last row or column."""
import sys

columns, rows, _, *numbers = map(int, sys.stdin.read().split())
flooded = [[False] * columns for _ in range(rows)]
for x, y in zip(numbers[::2], numbers[1::2]):
    flooded[y][x] = True
paths = [1] + [0] * columns  # The spare 0 at the end is paths[-1], left of the first column.
for row in flooded:
    for x in range(columns):
        paths[x] = 0 if row[x] else paths[x] + paths[x - 1]
print(paths[columns - 1] % 1_000_000_007)
