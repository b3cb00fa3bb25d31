"""Filling the screen, which is remembered."""

from __future__ import annotations

from kivy.core.window import Window

from app.storage.settings import Settings


def set_full_screen(settings: Settings, on: bool) -> None:
    if on != settings.full_screen:
        settings.change("full_screen", on)
    if on != bool(Window.fullscreen):
        Window.fullscreen = "auto" if on else False
