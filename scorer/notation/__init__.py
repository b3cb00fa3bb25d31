"""The written form of a game, which users, tests and the store all share."""
