"""The window: which screen is shown, and the game and camera that outlast the screens."""

from __future__ import annotations

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.boxlayout import BoxLayout
from kivy.utils import platform

from app.capture.cameras import PHONE, open_any
from app.capture.eyes import Eyes
from app.play.launch import DEMO_FILM, DEMO_GAME, Launch, first_game
from app.play.session import Event, Session
from app.storage import exports, folders
from app.storage.files import read_text
from app.storage.settings import Settings
from app.storage.store import Slot, Store
from app.storage.win_tables import Tables
from app.text import language
from app.text.language import explain
from app.ui import android, sounds, theme
from app.ui.dialogs import BACKSPACE, ENTER, Message, open_dialogs
from app.ui.picture import Picture
from app.ui.screens.base import Screen
from app.ui.screens.camera import CameraScreen
from app.ui.screens.new_game import NewGameScreen
from app.ui.screens.play import PlayScreen
from app.web.status import page_status
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.keeps import spell
from scorer.written import read_game
from vision.reading import Reading
from vision.sources import names_a_file

SAVE_AGAIN_S = 5.0
_ESCAPE = 27
_KEYS = {13: ENTER, 271: ENTER, 8: BACKSPACE, **{256 + digit: str(digit) for digit in range(10)}}  # with the keypad


class TitusenApp(App):
    title = "Titusen"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.session: Session | None = None
        self.eyes: Eyes | None = None
        self.camera = ""  # the SOURCE in use
        self.tables = Tables()
        self.picture = Picture()
        self.screens: list[Screen] = []
        self.refresh = Clock.create_trigger(self._rebuild)
        self._demo_folder: tempfile.TemporaryDirectory[str] | None = None
        self._polling = Clock.create_trigger(self._poll, 1 / 30, interval=True)
        self._status: object = None
        self._unsaved: list[Session] = []  # earlier games that the store has not taken yet
        self._next_save = 0.0

    def build(self) -> BoxLayout:
        Window.clearcolor = theme.FELT
        Window.softinput_mode = "below_target"
        Window.bind(on_key_down=self._on_key, on_keyboard=self._on_escape, size=self.refresh)
        return BoxLayout(padding=theme.GAP)

    def load_kv(self, filename: object = None) -> None:
        """There is none; Kivy would look for one."""

    def on_start(self) -> None:
        if platform == "android":
            android.keep_screen_on()
        self._begin()
        if (
            self.launch.demo_if_no_camera
            and not self.session
            and self.eyes
            and self.eyes.trouble
            and self.camera != PHONE
        ):
            self.launch = replace(self.launch, demo=True)
            self._begin()
        self._polling()

    def on_stop(self) -> None:
        self._polling.cancel()
        self.refresh.cancel()
        Window.unbind(on_key_down=self._on_key, on_keyboard=self._on_escape, size=self.refresh)
        self.tables.close()
        self.use_camera("")
        for session in self._save_again():
            print(f"titusen: {session.unsaved} {exports.rescue(session.game)}", file=sys.stderr)
        if self._demo_folder:
            self._demo_folder.cleanup()

    def on_pause(self) -> bool:
        if self.eyes and isinstance(self.eyes.source, android.AndroidCamera):
            self.eyes.source.pause()
        return True

    def on_resume(self) -> None:
        if self.eyes and isinstance(self.eyes.source, android.AndroidCamera):
            self.eyes.source.resume()
        self.refresh()

    def leave_demo(self) -> None:
        self.launch = replace(self.launch, demo=False)
        self._begin()

    def _begin(self) -> None:
        self.options = Settings.load(Store(folders.data()))
        self.use_language()
        self.session, self.screens = None, []
        if self.launch.demo:  # in a store of its own, so that the film is not among the family's games
            self._demo_folder = tempfile.TemporaryDirectory(prefix="titusen-demo-")
            self.options = replace(self.options, store=Store(Path(self._demo_folder.name)), following=True)
            self.play(read_game(read_text(DEMO_GAME)).before(0))
            self.use_camera(str(DEMO_FILM))
            return
        if found := first_game(self.launch, self.options):
            self.play(*found)
        else:
            self.go(NewGameScreen(self))
        self.use_camera(self.options.camera if self.launch.camera is None else self.launch.camera)
        if self.camera == PHONE:
            self.go(CameraScreen(self, until_connected=True))

    def use_language(self) -> None:
        system = android.system_language if platform == "android" else language.system_language
        language.use(self.options.language or system())
        self.refresh()

    def use_camera(self, name: str) -> None:
        if self.eyes:
            self.eyes.close()
        self.camera, self.eyes = name, None
        if name:
            opener = partial(open_any, name, self.launch.listen, paced=True)
            own = android.AndroidCamera if platform == "android" and name.isdecimal() else None
            here = name.isdecimal() or name == PHONE
            self.eyes = Eyes(own or opener, lambda: self.session.epoch if self.session else None, open_here=here)
        if self.phone:
            print(self.phone.addresses[0], file=sys.stderr, flush=True)
        self.picture.show(None, Reading())

    def play(self, game: Game, slot: Slot | None = None) -> None:
        if self.session and self.session.unsaved:
            self._unsaved.append(self.session)
        self.session = Session(game, slot, self.options, self.tables)
        self.session.on_change = self._on_change
        self.screens = []
        self.go(PlayScreen(self, self.session))

    def go(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.refresh()

    def home(self) -> None:
        del self.screens[1:]
        self.refresh()

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop()
            self.refresh()

    def attempt(self, action: Callable[[], object]) -> None:
        """Do it, or say which rule it breaks."""
        try:
            action()
        except ScorerError as error:
            self.screens[-1].refuse(explain(error))

    @property
    def phone(self) -> Any:
        """The `PhoneCamera`, if that is the source."""
        return self.eyes.source if self.eyes and self.camera == PHONE else None

    def _save_again(self) -> list[Session]:
        """Try the games that could not be saved, and give those that still cannot."""
        waiting = [session for session in (*self._unsaved, self.session) if session and session.unsaved]
        for session in waiting:
            session.save()
        return [session for session in waiting if session.unsaved]

    def _on_change(self, event: Event | None) -> None:
        if event and self.options.sound:
            sounds.play(event)
        self.screens[0].game_changed()
        self.refresh()

    def _rebuild(self, *_: object) -> None:
        if self.picture.parent:
            self.picture.parent.remove_widget(self.picture)
        self.root.clear_widgets()
        self.root.add_widget(self.screens[-1].build())

    def _poll(self, elapsed: float) -> None:
        eyes, session = self.eyes, self.session
        if eyes:
            self._take_readings(eyes, session)
        if time.monotonic() > self._next_save:
            self._next_save = time.monotonic() + SAVE_AGAIN_S
            self._save_again()
        notices = self.options.store.notices or (self.phone.notices if self.phone else [])
        if notices and not any(isinstance(dialog, Message) for dialog in open_dialogs()):
            Message("Titusen", notices[0])
            del notices[0]
        status = (
            eyes and (str(eyes.trouble), eyes.working, eyes.ended),
            session and (session.unsaved, session.table is None),
        )
        if status != self._status:
            self._status = status
            if not self.screens[-1].takes_typing:
                self.refresh()
        self.screens[-1].tick()

    def _take_readings(self, eyes: Eyes, session: Session | None) -> None:
        ended, frame = eyes.ended, eyes.source.latest if eyes.source else None
        if self.picture.get_root_window():
            self.picture.show(frame, eyes.reading)
        # Dice thrown to try the camera out, or while a new game is set up, are not part of the game.
        playing = session if session and self.screens[-1].game_goes_on else None
        while not eyes.rests.empty():
            epoch, rest = eyes.rests.get()
            if playing and epoch is playing.epoch:
                self.attempt(partial(playing.see, rest))
        if playing and frame and eyes.working:
            playing.tick(frame.time)
        if playing and ended and names_a_file(self.camera) and not eyes.end_noted:
            eyes.end_noted = True
            playing.source_ended()
        if self.phone:
            prompt = session.follower.prompt if session else None
            title = session.game.state.player.name if session and not session.game.state.over else ""
            line = prompt.text if prompt and prompt.asks else spell(eyes.reading.values)
            self.phone.status = page_status(title, line, eyes.reading, frame)

    def _on_escape(self, window: object, key: int, *_: object) -> bool:
        """Also Android's back button, which leaves the app from its first screen."""
        handled = key == _ESCAPE and len(self.screens) > 1
        if handled:
            self.back()
        return handled

    def _on_key(self, window: object, code: int, scan: int, letter: str | None, modifiers: list[str]) -> None:
        key = _KEYS.get(code, letter or "")
        if dialogs := open_dialogs():
            dialogs[0].press(key)
        elif key and (key == "z" or not {"ctrl", "alt", "meta"} & set(modifiers)):
            self.screens[-1].press(key)
