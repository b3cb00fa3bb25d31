"""Every screen that is no form, by the name that others go to it by."""

from __future__ import annotations

from collections.abc import Callable

from app.window.play.screen import PlayScreen
from app.window.screen import Screen
from app.window.screens.camera import CameraScreen
from app.window.screens.phones import PhonesScreen
from app.window.screens.sheet import SheetScreen
from app.window.screens.welcome import WelcomeScreen

ROUTES: dict[str, Callable[..., Screen]] = {
    "camera": CameraScreen,
    "phones": PhonesScreen,
    "play": PlayScreen,
    "sheet": SheetScreen,
    "welcome": WelcomeScreen,
}
