"""Choosing a camera and aiming it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import segno
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from kivy.utils import platform

from app.capture.cameras import PHONE, list_cameras
from app.text.language import _, explain
from app.text.phrases import doubt_text
from app.ui import theme
from app.ui.dialogs import TextEntry
from app.ui.screens.base import Screen
from app.ui.widgets import Drawing, Tap, Text, column, options_of, remark, row, scroller, stack
from scorer.errors import ScorerError
from vision.sources import names_a_file

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

_STREAM = "stream"


class QrCode(Drawing):
    def __init__(self, text: str) -> None:
        super().__init__()
        modules = [list(line) for line in segno.make_qr(text, error="l").matrix_iter(border=4)]
        self._texture = Texture.create(size=(len(modules), len(modules)), colorfmt="rgba")
        self._texture.mag_filter = "nearest"
        pixels = (b"\0\0\0\xff" if dark else b"\xff" * 4 for line in reversed(modules) for dark in line)
        self._texture.blit_buffer(b"".join(pixels), colorfmt="rgba")

    def draw(self) -> None:
        side = min(*self.size, dp(420)) // self._texture.width * self._texture.width
        Color(1, 1, 1)
        Rectangle(
            texture=self._texture,
            size=(side, side),
            pos=(round(self.center_x - side / 2), round(self.center_y - side / 2)),
        )


class CameraScreen(Screen):
    game_goes_on = False

    def __init__(self, app: TitusenApp, until_connected: bool = False) -> None:
        super().__init__(app)
        self._until_connected = until_connected
        self._network = 0  # which of this machine's addresses the code holds
        self._verdict = Text("")

    def build(self) -> Widget:
        app = self.app
        cameras = {"0": _("This device's camera")} if platform == "android" else list_cameras()
        if app.camera.isdecimal():
            cameras.setdefault(app.camera, _("Camera {number}", number=app.camera))
        cameras |= {} if platform == "android" else {PHONE: _("A phone")}
        cameras |= {_STREAM: _("A network stream"), "": _("No camera")}
        self._verdict = Text("", bold=True)
        self._judge_picture()
        notes: list[Widget] = [self._verdict]
        app.picture.pos_hint, view = {}, app.picture
        if app.phone and app.eyes and not app.eyes.working:
            addresses = app.phone.addresses
            view = QrCode(address := addresses[self._network % len(addresses)])
            notes += [
                Text(
                    _(
                        "Put the phone on the same Wi-Fi or hotspot as this machine, and scan the code. No internet "
                        "is needed."
                    )
                ),
                Text(
                    _(
                        "The browser warns once that the page is not private, because its certificate was made on "
                        "this machine. Choose Advanced or Show details, and go on."
                    )
                ),
                remark(address),
            ]
            notes += [Tap(_("Try another network"), self._next_network)] if len(addresses) > 1 else []
        else:
            notes.append(
                remark(
                    _("Look down on the table, with the whole throwing area in view. Throws made here are not scored.")
                )
            )
        choices = options_of(cameras, app.camera if app.camera in cameras else _STREAM, self._choose, columns=2)
        panel = scroller(stack(*notes, choices))
        wide = Window.width > Window.height
        return self.framed(
            _("Camera"), row(view, panel, height=None, spacing=dp(12)) if wide else column(view, panel), width=dp(1200)
        )

    def tick(self) -> None:
        if self._until_connected and self.app.eyes and self.app.eyes.working:
            self.app.back()
        self._judge_picture()

    def _judge_picture(self) -> None:
        eyes = self.app.eyes
        if not eyes:
            text, colour = _("Without a camera, you type the dice or each turn's total."), theme.IVORY
        elif eyes.trouble:
            text, colour = explain(eyes.trouble), theme.CORAL
        elif eyes.reading.sure:
            text, colour = _("Good. Dice read: {count}.", count=len(eyes.reading.dice)), theme.MINT
        else:
            text, colour = doubt_text(eyes.reading.doubts) or _("Put some dice in view."), theme.AMBER
        self._verdict.text, self._verdict.color = text, colour

    def _next_network(self) -> None:
        self._network += 1
        self.app.refresh()

    def _choose(self, name: str) -> None:
        if name == _STREAM:
            TextEntry(
                _("The stream's address"),
                "" if names_a_file(self.app.camera) or self.app.camera.isdecimal() else self.app.camera,
                self._use_stream,
            )
        elif name != self.app.camera:
            self.app.options.change("camera", name)
            self.app.use_camera(name)
            self.app.refresh()

    def _use_stream(self, typed: str) -> None:
        if names_a_file(typed.strip()):
            raise ScorerError("a stream's address starts with http:// or rtsp://")
        self._choose(typed.strip())
