"""The follower's input on file, and playing it again."""
