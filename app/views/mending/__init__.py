"""A turn in detail, and changes to the sheet in words."""
