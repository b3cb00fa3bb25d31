"""The forms about saved games."""
