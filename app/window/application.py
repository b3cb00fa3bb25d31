"""The window: it starts the runtime, and passes its views, its events and the keys on."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.boxlayout import BoxLayout
from kivy.utils import platform

from app.capture.frame_loop import open_named
from app.capture.names import PHONE
from app.play.launch import Launch, is_demo, start
from app.play.runtime import Runtime
from app.text import language
from app.text.language import explain
from app.views.events import Event
from app.window import ICON, theme
from app.window.device import android, keys, sounds
from app.window.device.full_screen import set_full_screen
from app.window.device.speech import Speaker
from app.window.forms import own
from app.window.link import Link
from app.window.navigator import Navigator
from app.window.phones import Phones, Server
from app.window.play.screen import PlayScreen
from app.window.widgets.double_taps import DOUBLE_TAPS
from vision.errors import BadSource
from vision.sources.frames import Source
from vision.sources.names import names_a_camera, names_a_file

FRAME_S = 1 / 30


def _open_source(name: str) -> Source:
    return android.AndroidCamera() if platform == "android" and names_a_camera(name) else open_named(name)


class TitusenApp(App):
    title = "Titusen"
    icon = str(ICON)

    def __init__(self, launch: Launch, serve_phones: Callable[[Runtime, tuple[str, int] | None], Server]) -> None:
        super().__init__()
        self.launch, self._serve_phones = launch, serve_phones
        self._caller = Speaker()
        self._unseen: list[Event] = []  # the latest, for when the play screen is in front again
        self._keys = keys.Keys(self._press)
        self._ticking = Clock.create_trigger(self.tick, FRAME_S, interval=True)
        self._handlers = {
            "on_key_down": self._keys.down,
            "on_key_up": self._keys.up,
            "on_touch_down": DOUBLE_TAPS.drops,
            "on_drop_file": self._dropped,
        }

    def build(self) -> BoxLayout:
        Window.clearcolor = theme.FELT
        Window.softinput_mode = "below_target"
        return BoxLayout(orientation="vertical")

    def load_kv(self, filename: object = None) -> None:
        """Each module loads its own."""

    def on_start(self) -> None:
        self._begin()
        Window.bind(**self._handlers)
        if platform == "android":
            android.keep_screen_on()
            android.keep_clear_of_system_bars()
        else:
            Window.maximize()  # not by Config's window_state, with which Kivy crashes under some window managers
            set_full_screen(self.runtime.settings, self.runtime.settings.full_screen)
        self._ticking()

    def on_stop(self) -> None:
        self._ticking.cancel()
        Window.unbind(**self._handlers)
        self.navigator.close()
        self._caller.close()
        self.runtime.close()

    def on_pause(self) -> bool:
        if camera := self._android_camera():
            camera.pause()
        return True

    def on_resume(self) -> None:
        if camera := self._android_camera():
            camera.resume()

    def tick(self, elapsed: float = 0) -> None:
        happened = self.runtime.events()  # before the view, so that it shows all that they tell of
        self.navigator.catch_up()
        screen, settings = self.navigator.screen, self.runtime.settings
        self._unseen = happened or self._unseen
        if isinstance(screen, PlayScreen):
            screen.mark(self._unseen)
            self._unseen = []
        if settings.sound:
            sounds.play(happened)
        if settings.speech and (call := " ".join(event.speech for event in happened if event.speech)):
            self._caller.say(call, self.navigator.view.language)
        screen.tick()
        self.navigator.tell_notice()

    def _begin(self) -> None:
        system_language = android.system_language if platform == "android" else language.system_language
        self.runtime = runtime = start(self.launch, _open_source, system_language)
        phones, demo = Phones(partial(self._serve_phones, runtime, self.launch.listen)), is_demo(runtime)
        link_for = partial(Link, runtime, phones=phones, caller=self._caller, demo=demo, show_demo=self._show_demo)
        self.navigator = Navigator(runtime, self.root, link_for)
        self.navigator.show()
        if demo:
            return
        if runtime.view().camera.source == PHONE:
            self.navigator.go("phones", until_camera=True)
        elif self.launch.camera is None and not runtime.settings.first_choice:
            self.navigator.go("welcome")
        if runtime.settings.phones or self.launch.listen:
            try:
                phones.server()
            except BadSource as error:
                runtime.notify(explain(error))

    def _show_demo(self, on: bool) -> None:
        self.navigator.close()
        self.runtime.close()
        # The way back leads to the game as it was left: not to a new one, nor to a film that is scored again.
        launch = replace(self.launch, players=None, rules=None) if self.runtime.game and on else self.launch
        film = launch.camera and launch.camera != PHONE and names_a_file(launch.camera)
        self.launch = replace(launch, demo=on, camera="" if film else launch.camera)
        self._begin()

    def _android_camera(self) -> android.AndroidCamera | None:
        loop = self.runtime.frame_loop
        return loop.source if loop and isinstance(loop.source, android.AndroidCamera) else None

    def _press(self, key: str) -> bool:
        """Whether the key is used up. Escape is also Android's back button, which leaves the app if nobody takes it."""
        settings, navigator = self.runtime.settings, self.navigator
        if DOUBLE_TAPS.drops_key(key, keys.repeats(key)):
            return False
        if key == keys.ESCAPE:
            if not navigator.at_home:
                navigator.back()
            elif isinstance(navigator.screen, PlayScreen) and navigator.screen.actions.typed:
                navigator.screen.actions.typed = ""
            elif settings.full_screen:
                set_full_screen(settings, False)
            else:
                return False
            return True
        if key == keys.FULL_SCREEN:
            set_full_screen(settings, not settings.full_screen)
        else:
            navigator.press(key)
        return False

    def _dropped(self, window: object, path: bytes, *_: object) -> None:
        if not self.navigator.link.demo:
            self.navigator.open(own.restoring(os.fsdecode(path)))
