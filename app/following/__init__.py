"""Turns what happened to the dice into moves. Pure: evidence and taps in, a game and prompts out."""
