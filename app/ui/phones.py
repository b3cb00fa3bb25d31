"""The server for the phones, which is started when it is first wanted."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from app.play.runtime import Runtime

if TYPE_CHECKING:
    from app.web.server import PhoneServer


class Phones:
    def __init__(self, runtime: Runtime, listen: tuple[str, int] | None) -> None:
        self._runtime, self._listen = runtime, listen
        self._server: PhoneServer | None = None

    def server(self) -> PhoneServer:
        """Raises `BadSource` if it cannot listen. It stops with the runtime."""
        if self._server is None:
            from app.web.server import PhoneServer  # a game without phones needs none of its libraries

            self._server = PhoneServer(self._runtime, self._listen)
            print(self._server.addresses[0], file=sys.stderr, flush=True)
        return self._server
