n
n lines: word

1 <= n <= 10^4
word is a string of "a-z"
1 <= len(word) <= 1000
sum(len(word)) <= 10^5
word is distinct
