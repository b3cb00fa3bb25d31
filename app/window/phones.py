"""The server for the phones, which is started when it is first wanted."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Protocol


class Server(Protocol):
    @property
    def addresses(self) -> list[str]: ...

    @property
    def phones(self) -> int: ...

    @property
    def help(self) -> list[str]: ...

    def new_key(self) -> None: ...


class Phones:
    def __init__(self, serve: Callable[[], Server]) -> None:
        self._serve = serve
        self._server: Server | None = None
        self.codes_made = 0

    def make_new_code(self) -> None:
        self.server().new_key()
        self.codes_made += 1

    def server(self) -> Server:
        """Raises `BadSource` if it cannot listen. It stops with the runtime."""
        if self._server is None:
            self._server = self._serve()
            print(self._server.addresses[0], file=sys.stderr, flush=True)
        return self._server
