"""The way to every other screen, and the settings."""

from __future__ import annotations

from kivy.properties import BooleanProperty
from kivy.utils import platform

from app.window.device.full_screen import set_full_screen
from app.window.kv import load_kv
from app.window.screen import Screen
from app.window.screens.past.exporting import ask_to_export


class MenuScreen(Screen):
    has_keyboard = platform != "android"
    sound = BooleanProperty(False)
    speech = BooleanProperty(False)
    full_screen = BooleanProperty(False)
    phones = BooleanProperty(False)
    voiceless = BooleanProperty(False)

    def come_forward(self) -> None:
        self.tick()

    def tick(self) -> None:
        settings = self.link.settings
        self.sound, self.speech, self.full_screen = settings.sound, settings.speech, settings.full_screen
        self.phones = settings.phones
        self.voiceless = settings.speech and self.link.has_voice(self.view.language) is False

    def set_full_screen(self, on: bool) -> None:
        set_full_screen(self.link.settings, on)

    def export(self) -> None:
        if self.link.game and self.view.game:
            ask_to_export(self.link.settings.store, self.link.game, self.view.game.id, self.link.recording)


load_kv(__file__)
