"""Mistake: settles the greatest sum first, as if a longer path could never gain more."""
from heapq import heappop, heappush

rows, columns = map(int, input().split())
values = [list(map(int, input().split())) for _ in range(rows)]
settled = {}
heap = [(-values[0][0], 0, 0)]
while (rows - 1, columns - 1) not in settled:
    loss, row, column = heappop(heap)
    if (row, column) in settled:
        continue
    settled[row, column] = -loss
    for r, c in (row, column - 1), (row, column + 1), (row + 1, column):
        if r < rows and 0 <= c < columns:
            heappush(heap, (loss - values[r][c], r, c))
print(settled[rows - 1, columns - 1])
