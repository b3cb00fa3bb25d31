"""The game being played: commands in, a view and events out."""
