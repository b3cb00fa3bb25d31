"""Turns what the table does into moves. Pure: rests in, a game and prompts out."""
