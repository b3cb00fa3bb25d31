"""What the page can ask of Titusen: a request in, a reply out.

The same handlers answer behind the server and in a browser's worker, so they start no threads and know no aiohttp. The
server calls them from several threads at once.
"""
