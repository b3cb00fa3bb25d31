"""The rules in words: each setting, the score table, and how to play."""
