n q
a[n]
q lines: x

1 <= n, q <= 10^5
0 <= a, x <= 10^9
a is strictly increasing
