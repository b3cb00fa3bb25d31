"""Serves the page to the phones at the table, on a thread of its own."""

from __future__ import annotations

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from app.play.commands import Stale
from app.play.runtime import Runtime
from app.storage import folders
from app.text.language import _, explain
from app.web.camera_routes import PLAIN_TEXT, CameraRoutes
from app.web.certificate import tls_context
from app.web.game_routes import LONGEST_WAIT_S, GameRoutes
from app.web.hosts import GameHost, Host, WatchHost
from app.web.joining import Key, bind, joining_help, local_addresses
from app.web.page_routes import PageRoutes, wrong_key_page
from app.web.photo_routes import PhotoRoutes
from app.web.requests import Refusal, phone_of, reply
from app.web.taps import PlayedOnce
from scorer.errors import ScorerError
from vision.detect.backends import spare_opencv_threads
from vision.errors import BadSource

MOST_PHONES = 16
GONE_AFTER_S = LONGEST_WAIT_S + 5
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; frame-ancestors 'none'",
}

# A phone that sleeps or turns down the certificate breaks connections all the time.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)


class PhoneServer:
    def __init__(
        self, table: Runtime | WatchHost, listen: tuple[str, int] | socket.socket | None = None, remote: bool = True
    ) -> None:
        """Without `remote`, or with no runtime, the page is only a camera. It closes with the runtime."""
        spare_opencv_threads()  # before a photo is read
        runtime = table if isinstance(table, Runtime) else None
        self._host: Host = GameHost(table) if isinstance(table, Runtime) else table
        try:
            context = tls_context(folders.data())
        except OSError as error:
            raise BadSource("the phone page's certificate cannot be saved: {reason}", reason=error.strerror) from error
        listener = listen if isinstance(listen, socket.socket) else bind(listen)
        self._address, self._port = listener.getsockname()[:2]
        self._key = Key(folders.data())
        self._heard: dict[str, float] = {}  # when, by phone
        self._camera = CameraRoutes(self._host, self._changed)
        once = PlayedOnce(folders.data() / "phone-taps.json")
        self._game = GameRoutes(runtime, once, lambda: self._camera.holder) if runtime and remote else None
        page = PageRoutes(self._game is not None, lambda: runtime.view().language if runtime else "en")
        application = web.Application(middlewares=[self._guard])
        application.add_routes([*page.routes, *self._camera.routes, *PhotoRoutes(self._host, once).routes])
        if self._game:
            application.add_routes(
                [*self._game.routes, web.get("/code", self._code), web.post("/code", self._new_code)]
            )
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2, auto_decompress=False)
        # On Windows the default loop can stop accepting after a client drops (cpython#93821).
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="phone server", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._runner.setup(), self._loop).result()
        site = web.SockSite(self._runner, listener, ssl_context=context)
        asyncio.run_coroutine_threadsafe(site.start(), self._loop).result()
        self._say_if_unkept()
        if runtime:
            runtime.listen(lambda view: self._soon(self._changed))
            runtime.on_close.callback(self.close)

    @property
    def addresses(self) -> list[str]:
        """The likeliest first."""
        hosts = local_addresses() if self._address in ("0.0.0.0", "::") else [self._address]
        return [f"https://{f'[{host}]' if ':' in host else host}:{self._port}/?key={self._key.text}" for host in hosts]

    @property
    def phones(self) -> int:
        return sum(time.monotonic() - heard < GONE_AFTER_S for heard in list(self._heard.values()))

    @property
    def help(self) -> list[str]:
        return joining_help()

    def new_key(self) -> None:
        """Shuts out every phone that has the old code."""
        self._key.renew()
        self._heard = {}
        self._say_if_unkept()
        self._soon(self._camera.forget_holder)
        self._soon(self._changed)

    def close(self) -> None:
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
            self._soon(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _soon(self, job: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # it has closed
            self._loop.call_soon_threadsafe(job)

    def _changed(self) -> None:
        if self._game:
            self._game.changed()

    def _say_if_unkept(self) -> None:
        if not self._key.kept:
            self._host.notify(_("The code cannot be saved, so the phones must scan a new one after a restart."))

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check_key(request)
            self._count(request)
            response = await handler(request)
            if request.path == "/game":  # it may have waited while the key was changed
                self._check_key(request)
        except Refusal as refusal:
            response = _refused(request, refusal.status, str(refusal))
        except ScorerError as error:
            response = _refused(request, 409 if isinstance(error, Stale) else 400, explain(error))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _check_key(self, request: web.Request) -> None:
        if not self._key.opens(request.query.get("key", "")):
            raise Refusal(403, _("Scan the code in Titusen again."))

    def _count(self, request: web.Request) -> None:
        """The page itself is always served, so that it can say why there is no room."""
        if request.path in ("/", "/words", *PLAIN_TEXT) or request.path.startswith("/page/"):
            return
        phone, now = phone_of(request) or str(request.remote), time.monotonic()
        present = {other: heard for other, heard in self._heard.items() if now - heard < GONE_AFTER_S}
        if phone not in present and len(present) >= MOST_PHONES:
            raise Refusal(
                503, _("Titusen takes {most} phones at a time. Close the page on another one.", most=MOST_PHONES)
            )
        self._heard = present | {phone: now}

    async def _code(self, request: web.Request) -> web.Response:
        codes = [
            {"address": address, "picture": segno.make_qr(address).svg_data_uri(light="white", omitsize=True)}
            for address in sorted(self.addresses, key=lambda address: f"//{request.host}/" not in address)
        ]
        return reply({"key": self._key.text, "codes": codes, "help": joining_help()})

    async def _new_code(self, request: web.Request) -> web.Response:
        self.new_key()
        return await self._code(request)


def _refused(request: web.Request, status: int, text: str) -> web.Response:
    if request.path == "/" and status == 403:
        return wrong_key_page()
    return web.Response(status=status, text=text) if request.path in PLAIN_TEXT else reply({"error": text}, status)
