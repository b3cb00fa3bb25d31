"""Cameras, and the loop that reads their frames."""
