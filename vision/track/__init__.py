"""Follows each die from frame to frame, and tells how it came to rest."""
