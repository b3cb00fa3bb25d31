"""Small windows on top of a screen."""
