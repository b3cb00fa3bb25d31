"""`serve`."""

from __future__ import annotations

import io
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

import segno

from app.capture.names import PHONE
from app.cli.main import Mistake, warn
from app.cli.signals import on_stop
from app.cli.window import launch_of
from app.play.launch import start
from app.views.view import View
from app.web.joining import bind, terminal_help
from app.web.server import PhoneServer
from vision.errors import BadSource

LOOK_S = 0.5


def serve(options: Namespace) -> None:
    launch, stop = launch_of(options), threading.Event()
    launch = replace(launch, camera=PHONE if launch.camera is None else launch.camera)
    try:
        listener = bind(launch.listen)  # first, so that a port in use sets no game aside
    except BadSource as error:
        raise Mistake(error) from error
    with listener, on_stop(lambda number: stop.set()), start(launch) as runtime:
        try:
            server = PhoneServer(runtime, listener)
        except BadSource as error:
            raise Mistake(error) from error
        if options.new_code:
            server.new_key()
        shown: list[str] = []
        said: set[str] = set()
        while not stop.is_set():
            if server.addresses != shown:  # a new code, or another network
                _show_code(shown := server.addresses)
            warnings = _warnings(runtime.view())
            for text in sorted(warnings - said):
                warn(text)
            said = warnings
            stop.wait(LOOK_S)


def _warnings(view: View) -> set[str]:
    trouble = "" if view.camera.source == PHONE else view.camera.trouble  # a phone says so itself
    return {view.unsaved, trouble, *view.notices} - {""}


def _show_code(addresses: list[str]) -> None:
    with suppress(OSError):  # the game goes on though nobody reads this
        print(addresses[0], file=sys.stderr, flush=True)
        blocks = sys.stdout.encoding.lower() == "utf-8"  # with them the code fits a window of 24 lines
        segno.make_qr(addresses[0], error="l").terminal(code := io.StringIO(), compact=blocks, border=2)
        # The blocks are the code's light parts, so a light terminal would turn it into its negative.
        ink = "\033[97;40m{}\033[0m" if blocks and sys.stdout.isatty() and sys.platform != "win32" else "{}"
        print(*map(ink.format, code.getvalue().splitlines()), sep="\n")
        print(*terminal_help(addresses[1:]), sep="\n", flush=True)
