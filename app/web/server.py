"""Serves the page to the phones at the table, on a thread of its own."""

from __future__ import annotations

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from urllib.parse import quote

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from app.play.runtime import Runtime
from app.storage import folders
from app.text.language import _, best_for, speaking
from app.web.certificate import tls_context
from app.web.handlers.camera_routes import PLAIN_TEXT
from app.web.handlers.hosts import WatchHost
from app.web.handlers.requests import Refusal, Reply, Request, Route, check_size, language_of, phone_of, reply
from app.web.handlers.table import TableRoutes, answer, refused
from app.web.joining import Key, bind, joining_help, local_addresses
from app.web.page_routes import PageRoutes, wrong_key_page
from vision.detect.backends import spare_opencv_threads
from vision.errors import BadSource

MOST_PHONES = 16
LONGEST_WAIT_S = 10.0  # for news, so that a phone soon finds out that the network has gone
LONGEST_STALL_S, LONGEST_UPLOAD_S = 10.0, 120.0  # a phone that falls asleep in mid-upload never says so
GONE_AFTER_S = LONGEST_WAIT_S + 5
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; frame-ancestors 'none'",
}
_WRONG_KEY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

# A phone that sleeps or turns down the certificate breaks connections all the time.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)


class PhoneServer:
    def __init__(
        self, table: Runtime | WatchHost, listen: tuple[str, int] | socket.socket | None = None, remote: bool = True
    ) -> None:
        """Without `remote`, or with no runtime, the page is only a camera. It closes with the runtime."""
        spare_opencv_threads()  # before a photo is read
        runtime = table if isinstance(table, Runtime) else None
        try:
            context = tls_context(folders.data())
        except OSError as error:
            raise BadSource("the phone page's certificate cannot be saved: {reason}", reason=error.strerror) from error
        listener = listen if isinstance(listen, socket.socket) else bind(listen)
        self._address, self._port = listener.getsockname()[:2]
        self._key = Key(folders.data())
        self._heard: dict[str, float] = {}  # when, by phone
        # On Windows the default loop can stop accepting after a client drops (cpython#93821).
        self._loop, self._change = asyncio.SelectorEventLoop(), asyncio.Event()
        self._answering = ThreadPoolExecutor(MOST_PHONES, "phone request")
        self._table = TableRoutes(table, remote, partial(self._soon, self._changed), folders.data() / "phone-taps.json")
        page = PageRoutes(self._table.remote)
        application = web.Application(middlewares=[self._guard])
        for route in (*page.routes, *self._table.routes):
            application.add_routes([web.route(route.method, route.path, partial(self._answer, route))])
        if self._table.remote:
            application.add_routes([web.get("/code", self._code), web.post("/code", self._new_code)])
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2, auto_decompress=False)
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="phone server", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._runner.setup(), self._loop).result()
        site = web.SockSite(self._runner, listener, ssl_context=context)
        asyncio.run_coroutine_threadsafe(site.start(), self._loop).result()
        self._say_if_unkept()
        if runtime:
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
        self._table.camera.forget_holder()
        self._soon(self._changed)

    def close(self) -> None:
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
            self._soon(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self._answering.shutdown(wait=False, cancel_futures=True)

    def _soon(self, job: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # it has closed
            self._loop.call_soon_threadsafe(job)

    def _changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def _say_if_unkept(self) -> None:
        if not self._key.kept:
            self._table.host.notify(_("The code cannot be saved, so the phones must scan a new one after a restart."))

    async def _answer(self, route: Route, request: web.Request) -> web.Response:
        asked = Request(request.query, await _body_of(request, route.largest))
        if route.waits(asked):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), LONGEST_WAIT_S)
            self._check_key(request)  # it may have been changed meanwhile
        return _sent(await self._loop.run_in_executor(self._answering, answer, route, asked))

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        locales = request.headers.get("Accept-Language") if request.path == "/" else None
        with speaking(best_for(locales) if locales else language_of(Request(request.query))):
            return await self._guarded(request, handler)

    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._check_key(request)
            self._count(request)
            response = await handler(request)
        except Refusal as refusal:
            response = _sent(refused(request.path, refusal.status, str(refusal)))
            if request.path == "/" and refusal.status == 403:
                response = _sent(wrong_key_page())
                response.headers["Content-Security-Policy"] = _WRONG_KEY_POLICY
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
        phone, now = phone_of(Request(request.query)) or str(request.remote), time.monotonic()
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
        return _sent(reply({"key": self._key.text, "codes": codes, "help": joining_help()}))

    async def _new_code(self, request: web.Request) -> web.Response:
        self.new_key()
        return await self._code(request)


async def _body_of(request: web.Request, most: int) -> bytes:
    """One that says that it is too large is refused before it is sent."""
    check_size(request.content_length, most)
    body = bytearray()
    try:
        async with asyncio.timeout(LONGEST_UPLOAD_S):
            while piece := await asyncio.wait_for(request.content.readany(), LONGEST_STALL_S):
                body += piece
                check_size(len(body), most)
    except TimeoutError as error:
        raise Refusal(408, _("The sending stopped halfway. Try again.")) from error
    return bytes(body)


def _sent(given: Reply) -> web.Response:
    charset = "utf-8" if given.content_type.startswith("text/") else None
    response = web.Response(body=given.body, status=given.status, content_type=given.content_type, charset=charset)
    if given.file_name:
        response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(given.file_name)}"
    return response
