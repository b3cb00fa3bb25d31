"""The screens about the game in play."""
