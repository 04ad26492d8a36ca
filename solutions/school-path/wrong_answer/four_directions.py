"""Mistake: counts the shortest paths of a search in four directions, so detours count."""
import sys

columns, rows, _, *numbers = map(int, sys.stdin.read().split())
closed = set(zip(numbers[::2], numbers[1::2]))
frontier = {(1, 1): 1}
while frontier and (columns, rows) not in frontier:
    closed.update(frontier)
    reached = {}
    for (x, y), paths in frontier.items():
        for cell in (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1):
            if 1 <= cell[0] <= columns and 1 <= cell[1] <= rows and cell not in closed:
                reached[cell] = reached.get(cell, 0) + paths
    frontier = reached
print(frontier.get((columns, rows), 0) % 1_000_000_007)
