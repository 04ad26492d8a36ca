h w
grid[h][w]

1 <= h, w <= 1000
2 <= h * w <= 200,000
grid is made of ".#SG"
count(grid = "S") = 1
count(grid = "G") = 1
