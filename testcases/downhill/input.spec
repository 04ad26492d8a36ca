M N
height[M][N]

1 <= M, N <= 500
1 <= height <= 10,000
# That the answer is at most 1,000,000,000 is left to the validator program.
