0..1000 lines: a b
0 0

1 <= a, b <= 9
