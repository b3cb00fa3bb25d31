"""The one door to the game. Every method may be called from any thread."""

from __future__ import annotations

import atexit
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Self, TypeVar

from app.capture.frame_loop import FrameLoop, open_named
from app.capture.phone import PHONE
from app.following.follower import Follower
from app.play import commands as do
from app.play import mending
from app.play.camera import CameraInUse
from app.play.current_game import CurrentGame
from app.play.game_thread import GameThread
from app.play.turns import turn_detail
from app.storage.settings import ADVICE_MODES, Settings
from app.storage.store import Slot
from app.storage.transfer import exports
from app.text import language
from app.text.language import _, explain
from app.views.events import Event
from app.views.view import CameraView, MendPreview, TurnDetail, View
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.keeps import Dice
from scorer.rules import Rules
from vision.sources.frames import Source

T = TypeVar("T")

SAVE_AGAIN_S = 5.0


class Runtime:
    def __init__(
        self,
        settings: Settings,
        *,
        open_source: Callable[[str], Source] = open_named,
        system_language: Callable[[], str] = language.system_language,
        attended: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """It begins with no game and no camera. With nobody `attended`, it gives no advice and saves nothing."""
        self.settings = settings
        self.on_close = ExitStack()
        self.asked_rules: Rules | None = None  # on the command line, for a game that is yet to be started
        self._system_language, self._clock = system_language, clock
        self._language = self._use_language()
        self._evening = CurrentGame(settings, attended, clock)
        self._camera = CameraInUse(open_source, self._evening, self._post, settings.rotation)
        self._notices: list[str] = []
        self._listeners: list[Callable[[View], None]] = []
        self._view = View(self._evening.revisions.current, 0, self._language, None, CameraView(), "", (), ())
        self._game: Game | None = None
        self._events_taken = 0
        self._save_due, self._reader_noticed = 0.0, not attended
        self._advised_by: object = None
        self._owner = GameThread(self._tick)
        atexit.register(self.close)

    def apply(self, command: do.Command, revision: int | None = None) -> View:
        """Do it, save it, and give the new view. A command that is refused raises a `ScorerError`, and changes nothing.

        `revision` is that of the view it was made for; one that is out of date raises `Stale`. Leave it out only where
        no player has looked at anything.
        """
        return self.submit(command, revision).result()

    def submit(self, command: do.Command, revision: int | None = None) -> Future[View]:
        """`apply`, without waiting."""
        return self._owner.submit(partial(self._apply, command, revision))

    def view(self) -> View:
        """The same object until something changes. It never waits."""
        return self._view

    def events(self) -> list[Event]:
        """Those since the last call. Other readers go by the serials in `View.events`."""
        new = [event for event in self._view.events if event.serial > self._events_taken]
        self._events_taken = new[-1].serial if new else self._events_taken
        return new

    def listen(self, listener: Callable[[View], None]) -> None:
        """It gets each new view, on the game's thread, and must neither wait nor call back."""
        self._listeners.append(listener)

    @property
    def game(self) -> Game | None:
        """The game of the latest view, for exports and the look back."""
        return self._game

    @property
    def usual_rules(self) -> Rules:
        """What to offer for a new game."""
        return self._game.first_rules if self._game else self.asked_rules or self.settings.usual_rules()

    @property
    def frame_loop(self) -> FrameLoop | None:
        """For a preview: its `frame`, `reading` and `source`."""
        return self._camera.loop

    def open_game(self, game: Game, slot: Slot | None = None, record: Callable[[str], None] | None = None) -> View:
        """`record` takes the lines of the recording, in place of the store."""
        return self._call(lambda: self._evening.open(game, slot, record))

    def open_camera(self, name: str, opened: Source) -> FrameLoop:
        """Use a source that is already open."""
        self._call(lambda: self._camera.use(name, opened))
        assert self._camera.loop
        return self._camera.loop

    def notify(self, text: str) -> None:
        self._post(lambda: self.settings.store.notices.append(text))

    def refresh(self) -> View:
        """Take up settings that were changed from outside, as by a restored backup."""
        return self._call(self._take_settings)

    def turn(self, player: int, in_round: int) -> TurnDetail:
        def look() -> TurnDetail:
            match, saved = self._evening.playing.match, self._evening.playing.saved
            marks = saved.marks.pictures, saved.unsettled, saved.revised
            return turn_detail(match.game, player, in_round, self._view.revision, *marks)

        return self._ask(look)

    def preview(self, mend: do.Mend) -> MendPreview:
        """Raises what `apply` would."""

        def look() -> MendPreview:
            game = self._evening.playing.match.game
            revision = mending.mended(game, mend)
            return MendPreview(self._view.revision, tuple(mending.effects(game, revision)), tuple(revision.game.totals))

        return self._ask(look)

    def photo_uses(self, dice: Dice) -> tuple[int, list[str]]:
        """The revision, and in words each way that `UsePhoto` can take these dice."""
        return self._ask(
            lambda: (self._view.revision, [use.label for use in self._evening.playing.match.photo_uses(dice)])
        )

    def picture(self, name: str) -> bytes | None:
        """A JPEG that a question or a turn names, or None if it is gone."""
        return self._ask(lambda: self._evening.current.saved.picture(name) if self._evening.current else None)

    def recording(self) -> bytes:
        """What the camera saw of this game and what was tapped, as `titusen follow` replays it."""
        return self._ask(lambda: self._evening.playing.saved.recording())

    def close(self) -> None:
        """A game that the store will not take is written elsewhere. It runs at exit too, so Ctrl-C loses nothing."""
        atexit.unregister(self.close)
        if loop := self._camera.loop:
            loop.close()
        if self._owner.stop():
            self._evening.tables.close()
            rescued = [f"{saved.unsaved} {exports.rescue(saved.game)}" for saved in self._evening.save_again()]
            with suppress(OSError):  # the terminal may be gone
                for line in rescued:
                    print(f"titusen: {line}", file=sys.stderr, flush=True)
            self.on_close.close()

    def finish(self) -> Follower:
        """Close, and hand the follower over, with all that it asked and assumed."""
        self.close()
        return self._evening.playing.match.follower

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _ask(self, job: Callable[[], T]) -> T:
        return self._owner.submit(job).result()

    def _call(self, job: Callable[[], object]) -> View:
        return self._ask(lambda: self._publish_after(job))

    def _post(self, job: Callable[[], object]) -> None:
        self._owner.post(lambda: self._publish_after(job))

    def _apply(self, command: do.Command, revision: int | None) -> View:
        if revision is not None:
            self._evening.revisions.check(command, revision)
        if isinstance(command, do.Setting):
            return self._publish_after(lambda: self._set(command))
        return self._publish_after(lambda: self._evening.perform(command))

    def _set(self, command: do.Setting) -> None:
        settings = self.settings
        match command:
            case do.SetAdvice(name, mode):
                if mode not in ADVICE_MODES:
                    raise ScorerError("advice is given always, on request or never")
                settings.change("advice", {**settings.advice, name.casefold(): mode})
            case do.SetLanguage(code):
                if code and code not in language.LANGUAGES:
                    raise ScorerError("Titusen does not speak that language")
                settings.change("language", code)
            case do.SetFollowing(on):
                settings.change("following", on)
            case do.UseCamera(source, remember):
                loop = self._camera.loop
                if source != self._camera.name or (loop and loop.ended):
                    self._camera.use(source)
                if remember:
                    settings.change("camera", source)
                    settings.change("first_choice", {PHONE: "phone", "": "hand"}.get(source, "webcam"))
            case do.Rotate(degrees, remember):
                self._camera.rotate(degrees)
                if remember:
                    settings.change("rotation", degrees)
            case do.UseModel(folder, remember):
                self._camera.read_with(folder and os.path.abspath(os.path.expanduser(folder)))
                if remember:
                    settings.change("model", self._camera.model)
            case do.SetScoring(on):
                if on and not self._evening.scoring:
                    self._evening.began()
                self._evening.scoring = on
            case do.DismissNotice(text):
                self._notices = [notice for notice in self._notices if notice != text]
        self._take_settings()

    def _take_settings(self) -> None:
        self._language = self._use_language(self._language)
        if self._evening.current:
            with self._evening.changing() as match:
                match.follower.following = self.settings.following
                match.pick_again()

    def _use_language(self, in_use: str = "") -> str:
        code = self.settings.language if self.settings.language in language.LANGUAGES else self._system_language()
        if code != in_use:
            language.use(code)
        return code

    def _tick(self) -> None:
        if self._clock() >= self._save_due:
            self._save_due = self._clock() + SAVE_AGAIN_S
            self._evening.save_again()
        loop, current = self._camera.loop, self._evening.current
        if loop and loop.notice and not self._reader_noticed:
            self._reader_noticed = True
            self.settings.store.notices.append(explain(loop.notice))
        table = current.match.win_table if current else None
        if table is not self._advised_by or (current and self._view.game and current.saved.id != self._view.game.id):
            self._advised_by = table
            self._publish_after(self._take_settings)
        else:
            self._publish(self._view)

    def _publish_after(self, job: Callable[[], object]) -> View:
        job()
        evening = self._evening
        self._game = evening.current.match.game if evening.current else None
        revision, events = evening.revisions.current, tuple(evening.events)
        self._publish(
            replace(self._view, revision=revision, language=self._language, game=evening.view(), events=events)
        )
        return self._view

    def _publish(self, view: View) -> None:
        waiting, current = self.settings.store.notices, self._evening.current
        while waiting:
            self._notices = list(dict.fromkeys([*self._notices, waiting.pop(0)]))
        unsaved = current.saved.unsaved if current else ""
        view = replace(
            view,
            camera=self._camera.view(self.settings.following, self._evening.scoring, current is not None),
            unsaved=unsaved and f"{unsaved} {_('The game goes on, and is saved when it can be.')}",
            notices=tuple(self._notices),
        )
        if view != self._view:
            self._view = replace(view, serial=view.serial + 1)
            for listener in self._listeners:
                listener(self._view)
