n r
n lines: x y

1 <= n <= 1000
r, x, y are reals with 3 decimals
0 < r <= 100
|x|, |y| <= 1000.5
(x, y) are distinct
