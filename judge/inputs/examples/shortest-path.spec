n m
m lines: u v w
s t

2 <= n <= 10^5
1 <= m <= 2*10^5
(u, v) is a simple connected graph on 1..n
1 <= w <= 1000
1 <= s, t <= n
s != t
