"""Draws the forms of `app.forms`, and has the few that only a computer needs."""
