"""The page for phones, and the server that joins it to the runtime."""
