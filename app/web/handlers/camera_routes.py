"""One phone's live picture."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from app.text.language import _
from app.web.handlers.hosts import Host, phone_camera
from app.web.handlers.requests import LARGEST_FRAME, Refusal, Reply, Request, Route, image_of, phone_of, reply
from scorer.keeps import spell
from vision.errors import BadPhoto
from vision.reading import Image, Reading

MOST_FRAMES, RATE_WINDOW_S = 30, 1.0
SILENCE_S = 10.0  # after which another phone's frames are taken without a tap
PLAIN_TEXT = ("/frame", "/status")  # released, with their refusals as text


def boxes_of(reading: Reading, image: Image | None) -> list[dict[str, Any]]:
    """As shares of the picture, since the page draws them over its own."""
    height, width = (1, 1) if image is None else image.shape[:2]
    return [
        {
            "label": f"{die.value}?" if die.doubt else str(die.value),
            "box": [die.box.left / width, die.box.top / height, die.box.width / width, die.box.height / height],
        }
        for die in reading.dice
    ]


class CameraRoutes:
    def __init__(self, host: Host, changed: Callable[[], None]) -> None:
        self.holder = ""  # the phone that is the camera
        self._host, self._changed = host, changed
        self._heard, self._lock = 0.0, threading.RLock()
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES)
        self.routes = [
            Route("POST", "/frame", self._frame, LARGEST_FRAME),
            Route("POST", "/status", self._status),
            Route("POST", "/camera", self._take),
            Route("DELETE", "/camera", self._release),
        ]

    def _status(self, request: Request) -> Reply:
        self._admit(request)
        return reply(self._state())

    def _frame(self, request: Request) -> Reply:
        with self._lock:
            self._admit(request)
            hurried = len(self._arrivals) == MOST_FRAMES and time.monotonic() - self._arrivals[0] < RATE_WINDOW_S
            if hurried and request.pixels is None:  # pixels come over no network, and one at a time
                raise Refusal(429, _("At most {most} frames a second.", most=MOST_FRAMES))
            self._arrivals.append(time.monotonic())
        try:
            image = image_of(request)
        except BadPhoto as error:
            raise Refusal(400, str(error)) from error
        camera = phone_camera(self._host)
        live = camera is None or camera.publish(image, snapshot="photo" in request.query)
        return reply({**self._state(), "frozen": not live})

    def _take(self, request: Request) -> Reply:
        self._host.use_phone(True)
        self._hand_to(phone_of(request) or "unnamed")
        if loop := self._host.loop:
            loop.begin_anew()  # also for the same phone, which may have changed its lens
        return reply(self._state())

    def _release(self, request: Request) -> Reply:
        if self.holder == (phone_of(request) or "unnamed"):
            self.forget_holder()
            self._host.use_phone(False)
        return reply({})

    def forget_holder(self) -> None:
        self._hand_to("")

    def _admit(self, request: Request) -> None:
        """One phone at a time. Another gets in with a tap, or once the first is silent."""
        phone = phone_of(request) or "unnamed"
        if phone_camera(self._host) is None:
            raise Refusal(409, _("Titusen is not using a phone as its camera now."))
        with self._lock:
            if self.holder not in ("", phone):
                if time.monotonic() - self._heard < SILENCE_S or "only_mine" in request.query:
                    raise Refusal(409, _("Another phone is the camera now."))
                self._host.notify(_("Another phone has taken over as the camera."))
            self._hand_to(phone)

    def _hand_to(self, phone: str) -> None:
        with self._lock:
            self._heard = time.monotonic()
            if phone != self.holder:
                if self.holder and phone_camera(self._host) and (loop := self._host.loop):
                    loop.begin_anew()
                self.holder = phone
                self._changed()

    def _state(self) -> dict[str, Any]:
        loop, (title, question) = self._host.loop, self._host.words()
        reading, frame = (loop.reading, loop.frame) if loop else (Reading(), None)
        return {
            "title": title,
            "line": question or spell(reading.values),
            "dice": boxes_of(reading, frame.image if frame else None),
            "rotation": frame.rotation if frame else 0,
        }
