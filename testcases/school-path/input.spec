m n k
k lines: x y

1 <= m, n <= 100
(m, n) != (1, 1)
0 <= k <= 10

# A puddle is given by its column, then its row.
1 <= x <= m
1 <= y <= n
(x, y) != (1, 1)
(x, y) != (m, n)
(x, y) are distinct
