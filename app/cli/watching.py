"""`watch`, and what it shares with `follow`."""

from __future__ import annotations

import json
import queue
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from app.capture.frame_loop import FrameLoop, open_named
from app.capture.names import PHONE
from app.cli.main import Mistake, warn
from app.cli.signals import on_stop
from app.following.replay import SUFFIX
from app.text.phrases import doubt_text
from scorer.keeps import spell
from vision.detect.backends import spare_opencv_threads
from vision.errors import BadSource
from vision.evidence import Evidence
from vision.sources.frames import Source
from vision.throws import SeenThrow, throw_in

if TYPE_CHECKING:
    from app.play.runtime import Runtime
    from app.web.server import PhoneServer

GIVE_UP_S = 10.0  # of trying to reconnect to a camera or stream; a phone is waited for
LOOK_S = 0.02


class _Throws:
    """Listens to the frame loop. The printing is left to the main thread, where a closed pipe ends the command."""

    def __init__(self, source: Source, rotation: int, model: str) -> None:
        self.loop = FrameLoop(source, self, rotation, model)
        self._found: queue.SimpleQueue[SeenThrow] = queue.SimpleQueue()

    def began(self) -> None:
        """Each throw stands by itself."""

    def saw(self, evidence: Evidence, picture: bytes | None) -> None:
        if seen := throw_in(evidence, self.loop.reading.hints):
            self._found.put(seen)

    def ended(self, whole: bool) -> None:
        """`run_to_end` sees that for itself."""

    def print(self, as_json: bool) -> None:
        while not self._found.empty():
            seen = self._found.get()
            if as_json:
                print(json.dumps({"time": round(seen.time, 2), "sure": seen.sure, "values": seen.values}), flush=True)
            else:
                unsure = "" if seen.sure else f"  (unsure. {doubt_text(seen.doubts)})"
                print(f"{seen.time:7.1f} s  {spell(seen.values)}{unsure}", flush=True)


def watch(options: Namespace) -> None:
    if options.source.lower().endswith(SUFFIX):
        raise Mistake(f"{options.source}: a recording has no pictures to watch; give it to 'titusen follow'")
    with opened(options) as source, ExitStack() as closing:
        throws = _Throws(source, options.rotate or 0, options.model or "")
        throws.loop.start()
        server = camera_page(throws.loop, options)
        if server:
            closing.callback(server.close)
        run_to_end(throws.loop, source, server, lambda: throws.print(options.json))


def opened(options: Namespace) -> Source:
    spare_opencv_threads()
    try:
        return open_named(options.source, paced=False)
    except BadSource as error:
        raise Mistake(error) from error


def camera_page(table: Runtime | FrameLoop, options: Namespace) -> PhoneServer | None:
    if options.source != PHONE:
        return None
    from app.web.handlers.hosts import WatchHost  # only this source needs the server's libraries
    from app.web.server import PhoneServer

    try:
        return PhoneServer(WatchHost(table, warn) if isinstance(table, FrameLoop) else table, options.listen, False)
    except BadSource as error:
        raise Mistake(error) from error


def run_to_end(loop: FrameLoop, source: Source, server: PhoneServer | None, meanwhile: Callable[[], None]) -> None:
    """Until the source ends or the user stops it. A source that breaks is a `Mistake`, once all before it is done."""
    stopped: list[int] = []
    said: set[str] = set()
    worked, lost = time.monotonic(), None
    with on_stop(stopped.append):
        if server:
            print(server.addresses[0], file=sys.stderr, flush=True)
        while True:
            ended, trouble = loop.wait(LOOK_S), source.trouble
            meanwhile()
            slow = "the camera is too slow to follow the dice: under 7 pictures a second" if loop.too_slow else None
            once = {str(notice) for notice in (loop.notice, slow) if notice}
            for text in once - said:
                warn(text)
            said |= once
            if ended:
                break
            if trouble is None:
                worked, lost = time.monotonic(), None
            elif lost is None and source.latest:
                lost = trouble
                warn(f"{trouble}; trying to reconnect")
            elif not server and time.monotonic() - worked > GIVE_UP_S:
                source.close()
                loop.wait()
                meanwhile()
                raise Mistake(trouble)
            if stopped:
                source.close()
    if loop.failure:
        raise Mistake(loop.failure)
