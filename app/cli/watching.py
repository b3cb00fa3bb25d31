"""`watch` and `follow`."""

from __future__ import annotations

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from app.capture.cameras import PHONE, open_any
from app.cli.main import Mistake, warn
from app.cli.sheet import print_sheet
from app.following.follower import Follower
from app.following.prompts import Prompt
from app.storage.files import load_rules
from app.text.phrases import doubt_text
from app.web.status import page_status
from scorer.game import Game
from scorer.keeps import spell
from scorer.written import read_names
from vision.errors import BadSource
from vision.sources import Source
from vision.tracker import Rest
from vision.watcher import Watcher

if TYPE_CHECKING:
    from app.web.server import PhoneCamera

GIVE_UP_S = 10.0  # of trying to reconnect to a camera or stream; a phone is waited for


def watch(options: Namespace) -> None:
    with _open(options) as source:
        for rest in _rests(source, options, lambda: ""):
            if not rest.thrown:
                continue
            if options.json:
                print(json.dumps({"time": round(rest.time, 2), "sure": rest.sure, "values": rest.values}), flush=True)
            else:
                unsure = "" if rest.sure else f"  (unsure. {doubt_text(rest.doubts)})"
                print(f"{rest.time:7.1f} s  {spell(rest.values)}{unsure}", flush=True)


def follow(options: Namespace) -> None:
    follower = Follower(
        Game.start(read_names(options.players), load_rules(options.rules or "standard")), attended=False
    )
    assumed: list[Prompt] = []
    with _open(options) as source:
        try:
            for rest in _rests(
                source, options, lambda: "" if follower.game.state.over else follower.game.state.player.name
            ):
                follower.see(rest)
                prompt = follower.prompt
                if prompt and not prompt.waits and (not assumed or assumed[-1] is not prompt):
                    assumed.append(prompt)
        finally:  # what was followed before a source broke is not lost
            follower.end()
            print_sheet(
                follower.game, options.json, questions=_listed(follower.unsettled), assumptions=_listed(assumed)
            )
            for prompt in [] if options.json else follower.unsettled:
                print(f"Not settled at {prompt.time:.1f} s: {prompt.text}")


def _listed(prompts: list[Prompt]) -> list[dict[str, object]]:
    return [
        {
            "time": round(prompt.time, 2),
            "kind": prompt.kind.value,
            "text": prompt.text,
            "values": prompt.rest.values if prompt.rest else [],
        }
        for prompt in prompts
    ]


def _open(options: Namespace) -> Source:
    try:
        return open_any(options.source, options.listen)
    except BadSource as error:
        raise Mistake(error) from error


def _rests(source: Source, options: Namespace, title: Callable[[], str]) -> Iterator[Rest]:
    """The table's rests, until the source ends or the user stops it."""
    watcher, said, last_frame = Watcher(), source.trouble is not None, time.monotonic()
    phone = cast("PhoneCamera", source) if options.source == PHONE else None
    with suppress(ValueError):  # only the main thread takes signals
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: source.close())
    if phone:
        print(phone.addresses[0], file=sys.stderr, flush=True)
    try:
        for frame in source.frames():
            if frame is not None:
                said, last_frame = False, time.monotonic()
                if rest := watcher.see(frame):
                    yield rest
            elif source.trouble and not phone and said and time.monotonic() - last_frame > GIVE_UP_S:
                raise source.trouble
            elif source.trouble and not said:
                said = True
                warn(f"{source.trouble}; trying to reconnect")
            if phone:
                phone.status = page_status(title(), spell(watcher.reading.values), watcher.reading, source.latest)
                while phone.notices:
                    warn(phone.notices.popleft())
    except BadSource as error:
        raise Mistake(error) from error
