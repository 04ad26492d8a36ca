t
t times:
  n k
  a[n]

1 <= t <= 10^4
1 <= k <= n <= 2*10^5
|a| <= 10^9
sum(n) <= 2*10^5
