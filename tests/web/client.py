"""A phone without a browser, and `titusen serve` as a process."""

import http.client
import itertools
import json
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support import ROOT, TITUSEN

UNCHECKED = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
UNCHECKED.check_hostname, UNCHECKED.verify_mode = False, ssl.CERT_NONE
_ids = itertools.count()


class Client:
    def __init__(self, address, name="one", key=None):
        parts = urlsplit(address)
        self.query = f"{parts.query if key is None else key}&phone={name}"
        self.connection = http.client.HTTPSConnection(parts.netloc, context=UNCHECKED, timeout=30)

    def ask(self, method, path, body=None, headers=None, more=""):
        """The status, and the answer."""
        body = json.dumps(body) if isinstance(body, dict) else body
        self.connection.request(method, f"{path}?{self.query}{more}", body, headers or {})
        reply = self.connection.getresponse()
        data = reply.read()
        if reply.status >= 400:
            self.connection.close()
        return reply.status, json.loads(data) if "json" in reply.headers["Content-Type"] else data

    def get(self, path, more=""):
        return self.ask("GET", path, more=more)

    def post(self, path, body=None, **options):
        return self.ask("POST", path, body, **options)

    @property
    def game(self):
        return self.get("/game")[1]

    def move(self, move, **fields):
        return self.post("/move", {"id": f"tap-{next(_ids)}", "revision": self.game["revision"], "move": move} | fields)

    def command(self, command, **fields):
        tap = {"id": f"tap-{next(_ids)}", "revision": self.game["revision"], "command": command}
        return self.post("/command", tap | fields)


@contextmanager
def running(*arguments, port=0):
    """The process, with the page's address as `address`."""
    command = [*TITUSEN, *arguments, "--listen", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT) as process:
        try:
            process.address = process.stderr.readline().strip()
            assert process.address.startswith("https://127.0.0.1:"), process.address
            yield process
        finally:
            process.kill()
