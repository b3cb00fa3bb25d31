"""The live picture, with each die's value drawn on it."""

from __future__ import annotations

import cv2
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp

from app.ui import theme
from app.ui.widgets import Drawing, stamp
from vision.finder import shrink
from vision.reading import Reading
from vision.sources import Frame


class Picture(Drawing):
    def __init__(self) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self._texture: Texture = None
        self.reading = Reading()

    def show(self, frame: Frame | None, reading: Reading) -> None:
        if frame is self._frame and reading is self.reading:
            return
        if frame is None:
            self._texture = None
        elif frame is not self._frame:
            self._upload(frame)
        self._frame, self.reading = frame, reading
        self.redraw()

    def _upload(self, frame: Frame) -> None:
        height, width = frame.image.shape[:2]
        scale = min(1, self.width / width, self.height / height)
        size = max(4, round(width * scale / 4) * 4), max(1, round(height * scale))  # GL wants rows of whole words
        if self._texture is None or tuple(self._texture.size) != size:
            self._texture = Texture.create(size=size, colorfmt="rgb")
            self._texture.flip_vertical()
        self._texture.blit_buffer(cv2.cvtColor(shrink(frame.image, size), cv2.COLOR_BGR2RGB).tobytes(), colorfmt="rgb")

    def draw(self) -> None:
        Color(*theme.PANEL)
        RoundedRectangle(pos=self.pos, size=self.size, radius=[theme.RADIUS])
        if self._frame is None or self._texture is None:
            return
        height, width = self._frame.image.shape[:2]
        scale = min(self.width / width, self.height / height)
        left, top = self.center_x - width * scale / 2, self.center_y + height * scale / 2
        Color(1, 1, 1)
        Rectangle(texture=self._texture, pos=(left, top - height * scale), size=(width * scale, height * scale))
        marks = [(die.box, f"{die.value}?" if die.doubt else str(die.value)) for die in self.reading.dice]
        marks += [(box, "?") for box in self.reading.passed_over]
        for box, label in marks:
            x, y, across, down = box.scaled(scale)
            Color(*(theme.AMBER if "?" in label else theme.MINT))
            Line(rectangle=(left + x, top - y - down, across, down), width=dp(1.1))
        for box, label in marks:  # after all the boxes, so that none crosses a value
            x, y, across, down = box.scaled(scale)
            tag = dp(26) if across > dp(60) else dp(17)
            tag_x, tag_y = left + x + across / 2, max(top - y - down, self.y + tag / 2)  # clear of the top face
            Color(*(theme.AMBER if "?" in label else theme.MINT))
            RoundedRectangle(pos=(tag_x - tag * 0.6, tag_y - tag / 2), size=(tag * 1.2, tag), radius=[dp(4)])
            stamp(label, tag_x, tag_y, tag * 0.8, theme.INK, bold=True)
