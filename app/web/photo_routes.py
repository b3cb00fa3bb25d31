"""One photo of a throw. It is read and shown first, and counts only when the player says so."""

from __future__ import annotations

import asyncio
import hashlib
import io
import secrets
from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from aiohttp import web

from app.text.language import _, explain
from app.text.phrases import doubt_text
from app.web.camera_routes import boxes_of
from app.web.hosts import Host
from app.web.requests import LARGEST_FRAME, MOST_PIXELS, Refusal, body_of, field, fields_of, reply
from app.web.taps import PlayedOnce
from scorer.keeps import Dice
from scorer.numbers import DICE
from vision.detect.reader import Reader
from vision.errors import BadPhoto
from vision.reading import Image, Reading
from vision.sources.photo import decode_photo

MOST_WAITING = 4  # photos that are read and not yet used


@dataclass(frozen=True)
class _Photo:
    image: Image
    reading: Reading
    fingerprint: bytes


class PhotoRoutes:
    def __init__(self, host: Host, once: PlayedOnce) -> None:
        self._host, self._once = host, once
        self._waiting: dict[str, _Photo] = {}
        self._used: deque[bytes] = deque(maxlen=100)
        self._reading = asyncio.Lock()
        self._reader = lru_cache(1)(lambda model: Reader(model=model))
        self.routes = [
            web.post("/photo", self._read),
            web.post("/photo/uses", self._uses),
            web.post("/photo/use", self._use),
        ]

    async def _read(self, request: web.Request) -> web.Response:
        body = await body_of(request, LARGEST_FRAME)
        async with self._reading:
            photo = await asyncio.to_thread(self._opened, body)
        reading, name = photo.reading, f"photo-{secrets.token_hex(8)}"
        doubt = doubt_text(reading.doubts)
        if not reading.dice:
            raise Refusal(400, f"{_('I see no dice in that photo.')} {doubt or _('Take it from above, and closer.')}")
        self._waiting[name] = photo
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        seen = {
            "photo": name,
            "dice": reading.values,
            "boxes": boxes_of(reading, photo.image),
            "warning": _("This photo has been used already.") if photo.fingerprint in self._used else doubt,
            "fixable": self._host.dice_can_be_fixed,
        }
        return reply(seen | await self._offer(tuple(reading.values)))

    async def _uses(self, request: web.Request) -> web.Response:
        return reply(await self._offer(field(await fields_of(request), "dice", tuple[int, ...])))

    async def _use(self, request: web.Request) -> web.Response:
        fields = await fields_of(request)
        name, dice = field(fields, "photo", str), field(fields, "dice", tuple[int, ...])
        use, revision = field(fields, "use", int), field(fields, "revision", int)

        async def play() -> None:
            if (photo := self._waiting.get(name)) is None:
                raise Refusal(410, _("That photo is no longer here. Take it again."))
            await asyncio.to_thread(self._host.use_photo, photo.image, photo.reading, dice, use, revision)
            self._used.append(photo.fingerprint)
            self._waiting.pop(name, None)

        await self._once.play(name, play)
        return reply({})

    async def _offer(self, dice: Dice) -> dict[str, Any]:
        revision, uses = await asyncio.to_thread(self._host.photo_uses, dice)
        problem = _("These dice do not fit the turn. Change them, or take the photo again.")
        if len(dice) > DICE:
            problem = _("There are more than six dice here. Take the extra ones away, or tap them.")
        return {"revision": revision, "uses": uses, "problem": "" if uses else problem}

    def _opened(self, body: bytes) -> _Photo:
        try:
            image = decode_photo(io.BytesIO(body), MOST_PIXELS).image
        except BadPhoto as error:
            raise Refusal(400, _("That file cannot be read as a photo.") + " " + explain(error)) from error
        return _Photo(image, self._reader(self._host.model).read(image), hashlib.sha256(body).digest())
