"""Mistake: pushes a cell once for each higher neighbour, and passes its count on each time."""
from heapq import heappop, heappush

rows, columns = map(int, input().split())
heights = [list(map(int, input().split())) for _ in range(rows)]
paths = [[0] * columns for _ in range(rows)]
paths[0][0] = 1
heap = [(-heights[0][0], 0, 0)]
while heap:
    _, row, column = heappop(heap)
    for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
        if 0 <= r < rows and 0 <= c < columns and heights[r][c] < heights[row][column]:
            paths[r][c] += paths[row][column]
            heappush(heap, (-heights[r][c], r, c))
print(paths[-1][-1])
