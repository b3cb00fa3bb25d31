"""Reads the dice in a picture."""
