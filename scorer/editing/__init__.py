"""Mending the sheet."""
