"""Mistake: takes cells in the order of discovery, before all paths into them are counted."""
rows, columns = map(int, input().split())
heights = [list(map(int, input().split())) for _ in range(rows)]
paths = {(0, 0): 1}
queue = [(0, 0)]
for row, column in queue:
    for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
        if 0 <= r < rows and 0 <= c < columns and heights[r][c] < heights[row][column]:
            if (r, c) not in paths:
                queue.append((r, c))
            paths[r, c] = paths.get((r, c), 0) + paths[row, column]
print(paths.get((rows - 1, columns - 1), 0))
