n
n - 1 lines: u v w

1 <= n <= 10^5
1 <= w <= 10^9
(u, v) is a tree on 1..n
