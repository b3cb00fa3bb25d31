"""What is kept on disk: games, settings, exports and caches."""
