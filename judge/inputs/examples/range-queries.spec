n q
a[n]
q lines, each one of:
  "add" l r x
  "sum" l r

1 <= n, q <= 10^5
1 <= l <= r <= n
-1000 <= a, x <= 1000
