"""Two SQLite files that hold the same rows, so that either can be made anew from the other."""
