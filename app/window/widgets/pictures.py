"""The live picture, a picture of one throw, and a QR code."""

from __future__ import annotations

from typing import Any, ClassVar

import cv2
import numpy as np
import segno
from kivy.graphics import Color, Line, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.properties import ObjectProperty, StringProperty

from app.window import theme
from app.window.widgets.buttons import Tappable
from app.window.widgets.drawing import Drawing, Rect, slab, write
from vision.reading import Image, Reading
from vision.shrinking import shrink
from vision.sources.frames import Frame


def _fitted(image: Image, box: Rect) -> Rect:
    height, width = image.shape[:2]
    scale = min(box[2] / width, box[3] / height)
    across, down = width * scale, height * scale
    return box[0] + (box[2] - across) / 2, box[1] + (box[3] - down) / 2, across, down


class _Picture(Drawing):
    _texture: Any = None

    def draw_image(self, image: Image) -> Rect:
        box = _fitted(image, (*self.pos, *self.size))
        scale = min(1, box[2] / image.shape[1])
        # GL wants rows of whole words.
        size = max(4, int(image.shape[1] * scale / 4) * 4), max(1, round(image.shape[0] * scale))
        if self._texture is None or tuple(self._texture.size) != size:
            self._texture = Texture.create(size=size, colorfmt="rgb")
            self._texture.flip_vertical()
        self._texture.blit_buffer(cv2.cvtColor(shrink(image, size), cv2.COLOR_BGR2RGB).tobytes(), colorfmt="rgb")
        Color(1, 1, 1)
        Rectangle(texture=self._texture, pos=box[:2], size=box[2:])
        return box


class Snapshot(_Picture):
    jpeg = ObjectProperty(None, allownone=True)
    drawn_from: ClassVar[tuple[str, ...]] = ("jpeg",)

    def draw(self) -> None:
        image = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if image is not None:
            self.draw_image(np.asarray(image, np.uint8))


class TappedSnapshot(Tappable, Snapshot):
    """It is shown larger when it is tapped."""


class LivePicture(_Picture):
    """With each die's value drawn on it."""

    placeholder = StringProperty()
    drawn_from: ClassVar[tuple[str, ...]] = ("placeholder",)
    _frame: Frame | None = None
    _reading = Reading()

    def show(self, frame: Frame | None, reading: Reading) -> None:
        if frame is not self._frame or reading is not self._reading:
            self._frame, self._reading = frame, reading
            self.redraw_soon()

    def draw(self) -> None:
        slab((*self.pos, *self.size), theme.PANEL)
        if self._frame is None:
            write(self.placeholder, (self.x + dp(8), self.y, self.width - dp(16), self.height), theme.BODY, theme.MUTED)
            return
        left, bottom, width, height = self.draw_image(self._frame.image)
        scale, top = width / self._frame.image.shape[1], bottom + height
        marks = [(die.box, f"{die.value}?" if die.doubt else str(die.value)) for die in self._reading.dice]
        marks += [(box, "?") for box in self._reading.passed_over]
        for box, label in marks:
            x, y, across, down = box.scaled(scale)
            Color(*(theme.QUESTION if "?" in label else theme.GAIN))
            Line(rectangle=(left + x, top - y - down, across, down), width=dp(1.1))
        for box, label in marks:  # after all the boxes, so that none crosses a value
            x, y, across, down = box.scaled(scale)
            if across > dp(20):
                side = dp(24) if across > dp(60) else dp(16)
                tag = left + x + across / 2 - side * 0.6, max(top - y - down - side / 2, self.y), side * 1.2, side
                slab(tag, theme.QUESTION if "?" in label else theme.GAIN, dp(4))
                write(label, tag, side * 0.8, theme.INK, bold=True)


class QrCode(Drawing):
    address = StringProperty()
    drawn_from: ClassVar[tuple[str, ...]] = ("address",)

    def draw(self) -> None:
        if not self.address:
            return
        modules = [list(line) for line in segno.make_qr(self.address, error="l").matrix_iter(border=4)]
        texture = Texture.create(size=(len(modules), len(modules)), colorfmt="rgba")
        texture.mag_filter = "nearest"
        pixels = (b"\0\0\0\xff" if dark else b"\xff" * 4 for line in reversed(modules) for dark in line)
        texture.blit_buffer(b"".join(pixels), colorfmt="rgba")
        side = min(*self.size, dp(480)) // len(modules) * len(modules)
        Color(1, 1, 1)
        corner = round(self.center_x - side / 2), round(self.center_y - side / 2)
        Rectangle(texture=texture, size=(side, side), pos=corner)
