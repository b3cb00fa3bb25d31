"""Translations and phrases."""
