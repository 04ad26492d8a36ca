n
start[n]
end[n]

1 <= n <= 10^5
0 <= start < end <= 10^9
