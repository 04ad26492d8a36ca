"""Only the function, as Programmers takes it: the judge supplies the rest. O(m * n)."""


def solution(m, n, puddles):
    flooded = set(map(tuple, puddles))
    paths = [0, 1] + [0] * (m - 1)  # To each column of the current row.
    for y in range(1, n + 1):
        for x in range(1, m + 1):
            paths[x] = 0 if (x, y) in flooded else paths[x] + paths[x - 1]
    return paths[m] % 1_000_000_007
