"""Serves the camera page and takes its frames. It runs only while this source is open."""

from __future__ import annotations

import asyncio
import errno
import hmac
import io
import ipaddress
import json
import logging
import secrets
import socket
import threading
import time
from collections import deque
from pathlib import Path
from typing import Any

import ifaddr
from aiohttp import web
from aiohttp.typedefs import Handler

from app.storage import folders
from app.text.language import _
from app.web.certificate import tls_context
from vision.errors import BadPhoto, BadSource
from vision.photo import decode_photo
from vision.sources import LiveSource

PORT = 8443
LARGEST_FRAME = 4_000_000  # bytes
MOST_PIXELS = 13_000_000
MOST_FRAMES, RATE_WINDOW_S = 30, 1.0
SILENCE_S = 10.0  # after which another phone may take over
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "connect-src 'self'; img-src blob: data:",
}

# A phone that sleeps or turns down the certificate breaks connections all the time.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)


def local_addresses() -> list[str]:
    """This machine's addresses, those of a home network or hotspot first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not ipaddress.ip_address(ip).is_loopback and not ip.startswith("169.254.")]
    return sorted(usable, key=lambda ip: (not ip.startswith(("192.168.", "172.20.10.")), not ip.startswith("10."))) or [
        "127.0.0.1"
    ]


def _bind(listen: tuple[str, int] | None) -> socket.socket:
    host, port = listen or ("0.0.0.0", PORT)
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if listen is None and error.errno == errno.EADDRINUSE:
            return _bind((host, 0))
        raise BadSource(
            "the phone page cannot be served at {host}:{port}: {reason}", host=host, port=port, reason=error.strerror
        ) from error


class PhoneCamera(LiveSource):
    def __init__(self, listen: tuple[str, int] | None = None) -> None:
        super().__init__()
        self.status: dict[str, Any] = {}  # for the page to show: "title", "line" and "dice"
        self.notices: deque[str] = deque(maxlen=5)  # for the players; whoever shows one removes it
        self.trouble = BadSource("waiting for the phone")
        self._key = secrets.token_urlsafe(16)
        self._phone, self._heard = "", 0.0
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES)
        try:
            context = tls_context(folders.data())
        except OSError as error:
            raise BadSource("the phone page's certificate cannot be saved: {reason}", reason=error.strerror) from error
        listener = _bind(listen)
        self._host, self._port = listener.getsockname()[:2]
        application = web.Application(middlewares=[self._guard], client_max_size=LARGEST_FRAME)
        application.add_routes(
            [web.get("/", self._page), web.post("/frame", self._frame), web.post("/status", self._status)]
        )
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2, auto_decompress=False)
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.SockSite(self._runner, listener, ssl_context=context).start())
        self._thread = threading.Thread(target=self._serve, name="phone server", daemon=True)
        self._thread.start()

    @property
    def addresses(self) -> list[str]:
        hosts = local_addresses() if self._host in ("0.0.0.0", "::") else [self._host]
        return [f"https://{f'[{host}]' if ':' in host else host}:{self._port}/?key={self._key}" for host in hosts]

    def close(self) -> None:
        if not self._closed.is_set():
            super().close()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join(3)

    def _serve(self) -> None:
        self._loop.run_forever()
        self._loop.run_until_complete(self._runner.cleanup())
        self._loop.close()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not hmac.compare_digest(ascii(request.query.get("key", "")), ascii(self._key)):
            raise web.HTTPForbidden(text=_("Scan the code in Titusen again."))
        response = await handler(request)
        response.headers.update(_HEADERS)
        return response

    async def _page(self, request: web.Request) -> web.Response:
        words = {
            "starting": _("Starting the camera…"),
            "offline": _("No contact with Titusen. Trying again…"),
            "refused": _("The live camera is not available. Take one photo of each throw, without the kept dice."),
            "photo": _("Photograph the throw"),
            "unreadable": _("That photo could not be sent. Try again."),
        }
        page = Path(__file__).with_name("old.html").read_text("utf-8")
        return web.Response(text=page.replace("__WORDS__", json.dumps(words)), content_type="text/html")

    async def _status(self, request: web.Request) -> web.Response:
        self._admit(request)
        return web.json_response(self.status)

    async def _frame(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > LARGEST_FRAME:
            raise web.HTTPRequestEntityTooLarge(LARGEST_FRAME, request.content_length or 0)
        self._admit(request)
        if len(self._arrivals) == MOST_FRAMES and time.monotonic() - self._arrivals[0] < RATE_WINDOW_S:
            raise web.HTTPTooManyRequests(text=f"At most {MOST_FRAMES} frames a second.")
        self._arrivals.append(time.monotonic())
        try:
            photo = decode_photo(io.BytesIO(await request.read()), MOST_PIXELS)
        except BadPhoto as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        live = self.publish(photo.image, snapshot="photo" in request.query)
        return web.json_response({**self.status, "frozen": not live})

    def _admit(self, request: web.Request) -> None:
        """One phone at a time. Another gets in only once the first is silent, and the players are told."""
        phone, now = request.query.get("phone", "")[:64] or "unnamed", time.monotonic()
        if self._phone and phone != self._phone:
            if now - self._heard < SILENCE_S:
                raise web.HTTPConflict(text=_("Another phone is the camera. Close its page to use this one."))
            self.notices.append(_("Another phone has taken over as the camera."))
        self._phone, self._heard = phone, now
