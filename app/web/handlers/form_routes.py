"""The forms, for a phone to draw and tap on, and the two things in them that are no taps."""

from __future__ import annotations

import base64
import re
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from app.forms.context import Device
from app.forms.past.backup import restore
from app.forms.trail import Forms, Shown, Trail
from app.play.runtime import Runtime
from app.storage.settings import Settings
from app.views.view import as_json
from app.web.handlers.requests import Reply, Request, Route, field, fields_of, malformed, reply
from app.web.handlers.taps import PlayedOnce, id_of
from app.web.handlers.trails import address_of, trail_of, written

LARGEST_TRAIL = 64_000  # bytes
LARGEST_BACKUP = 20_000_000
LONGEST_TYPED = 1000
ANSWERS_KEPT = 16  # for a phone that asks again, since it got none
_PLACES = ("camera", "first_choice", "model")  # settings that name a file or an address


class _WithoutPlaces(Settings):
    def merge(self, saved: Mapping[str, Any]) -> None:
        super().merge({key: value for key, value in saved.items() if key not in _PLACES})


class FormRoutes:
    def __init__(self, runtime: Runtime, once: PlayedOnce, state: Callable[[], Reply]) -> None:
        """`state` answers like `GET /game`."""
        self._runtime, self._once, self._state = runtime, once, state
        self._answers: dict[str, Shown] = {}
        self.routes = [
            Route("POST", "/form", self._show, LARGEST_TRAIL),
            Route("POST", "/form/tap", self._tap, LARGEST_TRAIL),
            Route("POST", "/restore", self._restore, LARGEST_BACKUP),
            Route("GET", "/aim", self._aim),
        ]

    def _show(self, request: Request) -> Reply:
        fields = fields_of(request)
        return reply(_plain(self._forms(fields).show(_trail(fields), wait=fields.get("wait") is True)))

    def _tap(self, request: Request) -> Reply:
        """It answers like `GET /game`, with the form that is now in front as `shown`."""
        fields = fields_of(request)
        tap, forms, trail = id_of(fields), self._forms(fields), _trail(fields)
        revision, typed = field(fields, "revision", int), field(fields, "typed", str)[:LONGEST_TYPED]

        def play() -> None:
            if "open" in fields:
                shown = forms.open(trail, address_of(field(fields, "open", dict), revision))
            elif "stamp" in fields:
                shown = forms.tap(trail, field(fields, "stamp", str), field(fields, "tap", int), typed)
            else:
                shown = forms.enter(revision, typed)
            self._answers = dict([*self._answers.items(), (tap, shown)][-ANSWERS_KEPT:])

        self._once.play(tap, play)
        shown = as_json(_plain(self._answers.get(tap) or Shown(Trail())))
        return Reply(self._state().body.removesuffix(b"}") + f',"shown":{shown}}}'.encode())

    def _restore(self, request: Request) -> Reply:
        name = re.sub(r"[^\w .()-]|^[. ]+", "", request.query.get("name", ""))[-100:].strip(" .") or "backup"
        with tempfile.TemporaryDirectory(prefix="titusen-") as folder:
            (path := Path(folder, name)).write_bytes(request.body)
            told = restore(self._runtime, _WithoutPlaces(self._runtime.settings.store), path)
        return reply({"name": told.name, "args": told.args})

    def _aim(self, request: Request) -> Reply:
        text, tone = self._runtime.aim()
        return reply({"text": text, "tone": tone})

    def _forms(self, fields: dict[str, Any]) -> Forms:
        abilities = field(fields, "abilities", dict)
        if any(type(on) is not bool for on in abilities.values()):
            raise malformed("abilities")
        return Forms(self._runtime, Device(abilities))


def _trail(fields: dict[str, Any]) -> Trail:
    return trail_of(field(fields, "trail", dict))


def _plain(shown: Shown) -> dict[str, Any]:
    plain = vars(shown) | {"trail": written(shown.trail), "typed": shown.typed}
    if file := shown.file:
        name = Path(file.name)
        dated = f"{name.stem}-{time.strftime('%Y-%m-%d')}{name.suffix}"
        plain["file"] = {"name": dated, "data": base64.b64encode(file.data).decode(), "use": file.use}
    return plain
