"""Searches for the games that explain the evidence."""
