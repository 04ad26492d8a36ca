"""Mistake: leaves Python's limit of 1,000 nested calls, though a path has up to 10,000 cells."""
rows, columns = map(int, input().split())
heights = [list(map(int, input().split())) for _ in range(rows)]
known = {(rows - 1, columns - 1): 1}


def paths_from(row, column):
    if (row, column) not in known:
        paths = 0
        for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
            if 0 <= r < rows and 0 <= c < columns and heights[r][c] < heights[row][column]:
                paths += paths_from(r, c)
        known[row, column] = paths
    return known[row, column]


print(paths_from(0, 0))
