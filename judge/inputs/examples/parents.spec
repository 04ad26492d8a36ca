n
parent[i in 2..n]

1 <= n <= 10^5
1 <= parent < i
