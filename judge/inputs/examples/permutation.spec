n
p[n]

1 <= n <= 10^5
p is a permutation of 1..n
