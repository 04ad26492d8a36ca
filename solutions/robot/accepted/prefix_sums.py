"""A row's part of a path is a range, so its sum is a difference of prefix sums. O(rows * columns).

Coming down at column k and leaving at j gains prefix[j + 1] - prefix[k] when k <= j, and
prefix[k + 1] - prefix[j] when k >= j. Running maxima give the best k for every j.
"""
import sys
from itertools import accumulate
from operator import add, sub


def running_maxima(numbers):
    highest = -10**9
    return [highest := number if number > highest else highest for number in numbers]


def main():
    sys.stdin.readline()
    best = list(accumulate(map(int, sys.stdin.readline().split())))
    for line in filter(str.strip, sys.stdin):
        prefix = [0, *accumulate(map(int, line.split()))]
        from_left = running_maxima(map(sub, best, prefix))
        from_right = running_maxima(map(add, reversed(best), reversed(prefix)))
        rightwards = map(add, from_left, prefix[1:])
        leftwards = map(sub, reversed(from_right), prefix)
        best = [a if a > b else b for a, b in zip(rightwards, leftwards)]
    print(best[-1])


main()
