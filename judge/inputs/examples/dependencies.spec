n m
m lines: before after

1 <= n <= 1000
0 <= m <= 5000
(before, after) is a simple directed acyclic graph on 0..n-1
