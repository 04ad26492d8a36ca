"""Counts with binomials: all paths, less those whose first puddle is p, for each p. O(k^2)."""
import sys
from math import comb


def free_paths(start, end):
    right, down = end[0] - start[0], end[1] - start[1]
    return comb(right + down, down) if right >= 0 and down >= 0 else 0


def main():
    columns, rows, _, *numbers = map(int, sys.stdin.read().split())
    puddles = sorted(set(zip(numbers[::2], numbers[1::2])))
    dry_paths = {}  # The paths to a cell that meet no puddle before it.
    for cell in puddles + [(columns, rows)]:
        wet = sum(count * free_paths(first, cell) for first, count in dry_paths.items())
        dry_paths[cell] = free_paths((1, 1), cell) - wet
    print(dry_paths[columns, rows] % 1_000_000_007)


main()
