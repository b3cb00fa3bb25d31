"""The forms about the game in play."""
