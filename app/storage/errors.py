"""What can go wrong with the saved games."""


class StoreError(Exception):
    """The message is for the player."""
