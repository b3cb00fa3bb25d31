"""Choosing a camera and aiming it."""

from __future__ import annotations

from dataclasses import replace

from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty, StringProperty
from kivy.utils import platform

from app.capture.cameras import by_name, camera_label, list_cameras
from app.capture.names import PHONE
from app.play.commands import Rotate, UseCamera
from app.text.language import _
from app.window import theme
from app.window.background import in_background
from app.window.forms import own
from app.window.kv import load_kv
from app.window.screen import Screen
from vision.sources.names import names_a_camera, names_a_stream

_STREAM = "stream"


class CameraScreen(Screen):
    take_first = BooleanProperty(False)  # the player has asked for a webcam, but not said which
    cameras = ObjectProperty({})
    verdict = StringProperty()
    verdict_colour = ColorProperty(theme.IVORY)
    _none_found = False

    def come_forward(self) -> None:
        self._look()

    def look_again(self) -> None:
        self.take_first = not names_a_camera(self.view.camera.source) or self.view.camera.state != "working"
        self._look()

    def _look(self) -> None:
        if platform == "android":
            self._found({"0": _("This device's camera")})
        else:
            in_background(list_cameras, self._found)
        self.tick()

    def _found(self, cameras: dict[str, str]) -> None:
        self.cameras, self._none_found = cameras, self.take_first and not cameras
        if self.take_first and cameras and self.parent:
            self.send(UseCamera(next(iter(cameras))))
        self.take_first = False

    def sources(self, cameras: dict[str, str], source: str) -> dict[str, str]:
        key = self.key_of(cameras, source)
        remembered = {key: camera_label(key)} if names_a_camera(key) and key not in cameras else {}
        return cameras | remembered | {PHONE: _("A phone"), _STREAM: _("A network stream"), "": _("No camera")}

    def key_of(self, cameras: dict[str, str], source: str) -> str:
        return _STREAM if names_a_stream(source) else source if source in cameras else by_name(source)

    def choose(self, key: str) -> None:
        source, self._none_found = self.link.settings.camera, False
        if key == _STREAM:
            self.link.forms.open(replace(own.stream(), typed=source if names_a_stream(source) else ""))
            return
        self.send(UseCamera(key))
        if key == PHONE and self.view.camera.state != "working":
            self.link.back()
            self.link.go("phones", until_camera=True)

    def rotate(self) -> None:
        self.send(Rotate((self.view.camera.rotation + 90) % 360))

    def choose_reader(self) -> None:
        self.link.forms.open(replace(own.own_reader(), typed=self.view.camera.model))

    def tick(self) -> None:
        self.ids.picture.show(*self.link.sight())
        if self._none_found:
            self.verdict, tone = _("I find no webcam. Plug one in and look again, or use a phone."), "loss"
        else:
            self.verdict, tone = self.link.aim()
        self.verdict_colour = theme.TONES[tone]


load_kv(__file__)
