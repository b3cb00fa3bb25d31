"""The screens that come before a game."""
