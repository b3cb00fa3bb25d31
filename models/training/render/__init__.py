"""A small ray caster that draws dice and clutter on a table."""
