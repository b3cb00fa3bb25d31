"""One photo of a throw. It is read and shown first, and counts only when the player says so."""

from __future__ import annotations

import hashlib
import secrets
import threading
from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import vision
from app.text.language import _, explain
from app.text.phrases import doubt_text
from app.web.handlers.camera_routes import boxes_of
from app.web.handlers.hosts import Host
from app.web.handlers.requests import LARGEST_FRAME, Refusal, Reply, Request, Route, field, fields_of, image_of, reply
from app.web.handlers.taps import PlayedOnce
from scorer.keeps import Dice
from scorer.numbers import DICE
from vision.errors import BadPhoto
from vision.reading import Image, Reading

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
        self._reading = threading.Lock()
        self._reader = lru_cache(1)(lambda model: vision.Reader(model=model))
        self.routes = [
            Route("POST", "/photo", self._read, LARGEST_FRAME),
            Route("POST", "/photo/uses", self._uses),
            Route("POST", "/photo/use", self._use),
        ]

    def _read(self, request: Request) -> Reply:
        with self._reading:
            photo = self._opened(request)
        reading, name = photo.reading, f"photo-{secrets.token_hex(8)}"
        doubt = doubt_text(reading.doubts)
        if not reading.dice:
            raise Refusal(400, f"{_('I see no dice in that photo.')} {doubt or _('Take it from above, and closer.')}")
        self._waiting[name] = photo
        if len(self._waiting) > MOST_WAITING:
            self._waiting.pop(next(iter(self._waiting)), None)
        seen = {
            "photo": name,
            "dice": reading.values,
            "boxes": boxes_of(reading, photo.image),
            "warning": _("This photo has been used already.") if photo.fingerprint in self._used else doubt,
            "fixable": self._host.dice_can_be_fixed,
        }
        return reply(seen | self._offer(tuple(reading.values)))

    def _uses(self, request: Request) -> Reply:
        return reply(self._offer(field(fields_of(request), "dice", tuple[int, ...])))

    def _use(self, request: Request) -> Reply:
        fields = fields_of(request)
        name, dice = field(fields, "photo", str), field(fields, "dice", tuple[int, ...])
        use, revision = field(fields, "use", int), field(fields, "revision", int)

        def play() -> None:
            if (photo := self._waiting.get(name)) is None:
                raise Refusal(410, _("That photo is no longer here. Take it again."))
            self._host.use_photo(photo.image, photo.reading, dice, use, revision)
            self._used.append(photo.fingerprint)
            self._waiting.pop(name, None)

        self._once.play(name, play)
        return reply({})

    def _offer(self, dice: Dice) -> dict[str, Any]:
        revision, uses = self._host.photo_uses(dice)
        problem = _("These dice do not fit the turn. Change them, or take the photo again.")
        if len(dice) > DICE:
            problem = _("There are more than six dice here. Take the extra ones away, or tap them.")
        scoring = sorted(self._host.scoring(dice))
        return {"revision": revision, "uses": uses, "problem": "" if uses else problem, "scoring": scoring}

    def _opened(self, request: Request) -> _Photo:
        try:
            image = image_of(request)
        except BadPhoto as error:
            raise Refusal(400, _("That file cannot be read as a photo.") + " " + explain(error)) from error
        return _Photo(image, self._reader(self._host.model).read(image), hashlib.sha256(image.tobytes()).digest())
