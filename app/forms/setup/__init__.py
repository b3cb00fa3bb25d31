"""The forms that set a game up, and those about its rules."""
