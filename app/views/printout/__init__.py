"""A sheet to keep: on paper, as a web page or as a picture."""
