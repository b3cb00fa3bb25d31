"""The screen that a game is played on, part by part."""
