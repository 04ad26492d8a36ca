n capacity
n lines: weight value

1 <= n <= 100
1 <= weight <= capacity <= 10^5
1 <= value <= 10^9
