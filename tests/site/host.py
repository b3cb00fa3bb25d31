"""A static host on loopback, with the site in one of its folders."""

import queue
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

FOLDER = "/games/titusen/"


class StaticHost:
    """`replaced` holds files, by name, to serve in place of the folder's: None for one that is missing."""

    def __init__(self, folder):
        self.folder, self.replaced, self.asked, self.port = folder, {}, [], 0
        self.held = set()  # names that are not answered for now
        self.reports = queue.SimpleQueue()  # the queries of requests for `report`, from a browser that has no driver
        self.start()

    @property
    def address(self):
        return f"http://localhost:{self.port}{FOLDER}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                name = urlsplit(self.path).path.removeprefix(FOLDER) or "index.html"
                host.asked.append(name)
                if name == "report":
                    host.reports.put(unquote(urlsplit(self.path).query))
                while name in host.held:
                    time.sleep(0.05)
                path = host.folder / name.lstrip("/")
                data = host.replaced.get(name, path.read_bytes() if path.is_file() else None)
                self.send_response(404 if data is None else 200)
                self.send_header("Content-Type", self.guess_type(name))
                self.send_header("Content-Length", str(len(data or b"")))
                self.end_headers()
                self.wfile.write(data or b"")

            def log_message(self, *message):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self._server.handle_error = lambda request, client: None  # a browser that is killed hangs up
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.held = set()
        self._server.shutdown()
        self._server.server_close()
