"""Choosing a camera and aiming it."""

from __future__ import annotations

from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty, StringProperty
from kivy.utils import platform

from app.capture.cameras import by_name, camera_label, list_cameras
from app.capture.names import PHONE
from app.play.commands import Rotate, UseCamera, UseModel
from app.text.language import _
from app.text.phrases import aim_text
from app.window import theme
from app.window.background import in_background
from app.window.dialogs.simple import TextEntry
from app.window.kv import load_kv
from app.window.screen import Screen
from scorer.errors import ScorerError
from vision.sources.names import names_a_camera, names_a_stream

_STREAM = "stream"


class CameraScreen(Screen):
    take_first = BooleanProperty(False)  # the player has asked for a webcam, but not said which
    cameras = ObjectProperty({})
    verdict = StringProperty()
    verdict_colour = ColorProperty(theme.IVORY)
    _none_found = False

    def come_forward(self) -> None:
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
            TextEntry(_("The stream's address"), source if names_a_stream(source) else "", self._use_stream)
            return
        self.send(UseCamera(key))
        if key == PHONE and self.view.camera.state != "working":
            self.link.back()
            self.link.go("phones", until_camera=True)

    def rotate(self) -> None:
        self.send(Rotate((self.view.camera.rotation + 90) % 360))

    def choose_reader(self) -> None:
        def use(typed: str) -> None:
            self.link.send(UseModel(typed.strip().strip('"')))  # Windows puts quotes around a path that is copied

        TextEntry(_("Your reader's folder, or empty for the usual one"), self.view.camera.model, use)

    def tick(self) -> None:
        camera, (frame, reading) = self.view.camera, self.link.sight()
        self.ids.picture.show(frame, reading)
        if self._none_found:
            verdict = _("I find no webcam. Plug one in and come back here, or use a phone."), theme.LOSS
        elif camera.trouble:
            verdict = camera.trouble, theme.LOSS
        elif camera.state == "off":
            verdict = _("Without a camera, you type the dice or each turn's total."), theme.IVORY
        elif camera.state == "opening":
            verdict = _("Waiting for the camera…"), theme.IVORY
        else:
            text, good = aim_text(reading)
            verdict = text, theme.GAIN if good else theme.QUESTION
        self.verdict, self.verdict_colour = verdict

    def _use_stream(self, typed: str) -> None:
        if not names_a_stream(typed.strip()):
            raise ScorerError("a stream's address starts with http:// or rtsp://")
        self.link.send(UseCamera(typed.strip()))


load_kv(__file__)
