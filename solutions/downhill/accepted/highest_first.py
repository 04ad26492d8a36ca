"""Passes counts downhill, one height at a time from the start's. O(rows * columns + heights)."""
import sys

BORDER = 10_001


def main():
    rows, columns = map(int, sys.stdin.readline().split())
    stride = columns + 1
    heights = []
    for _ in range(rows):
        heights += map(int, sys.stdin.readline().split())
        heights.append(BORDER)
    heights += [BORDER] * stride  # Below the last row and, by negative indices, above the first.

    goal = rows * stride - 2
    paths_at = [{} for _ in range(heights[0] + 1)]  # For each height: cell -> paths to it.
    paths_at[-1][0] = 1
    for height in range(heights[0], heights[goal], -1):
        for cell, paths in paths_at.pop().items():
            for step in cell + 1, cell - 1, cell + stride, cell - stride:
                if heights[step] < height:
                    level = paths_at[heights[step]]
                    level[step] = level.get(step, 0) + paths
    print(paths_at[-1].get(goal, 0))


main()
