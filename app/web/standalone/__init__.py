"""All of Titusen in a phone's browser: the same Python and the same page, with a worker in place of the server."""
