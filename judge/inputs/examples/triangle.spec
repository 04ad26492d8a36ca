n
for i in 1..n: row[i]

1 <= n <= 500
0 <= row <= 9999
