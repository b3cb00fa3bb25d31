"""What a camera makes of it."""
