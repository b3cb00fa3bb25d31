"""Films games at a simulated table, with the truth beside each. Needs the `film` extra and ffmpeg."""
