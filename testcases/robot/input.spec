N M
value[N][M]

1 <= N, M <= 1,000
-100 <= value <= 100
