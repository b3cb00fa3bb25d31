"""The first start's one question. No camera is turned on before it is answered."""

from __future__ import annotations

from kivy.utils import platform

from app.capture.names import PHONE
from app.play.commands import UseCamera
from app.window.kv import load_kv
from app.window.screen import Screen


class WelcomeScreen(Screen):
    on_android = platform == "android"

    def use_phone(self) -> None:
        self.link.send(UseCamera(PHONE))
        self.link.go("phones", until_camera=True)

    def use_webcam(self) -> None:
        self.link.go("camera", take_first=True)

    def by_hand(self) -> None:
        self.link.back()
        self.link.send(UseCamera(""))


load_kv(__file__)
