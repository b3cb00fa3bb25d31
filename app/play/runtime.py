"""The one door to the game. Every method may be called from any thread."""

from __future__ import annotations

import atexit
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from app.capture.names import PHONE
from app.play import commands as do
from app.play import viewing
from app.play.camera import CameraInUse
from app.play.current_game import CurrentGame
from app.play.jobs import Jobs, Threads
from app.play.retelling import retold_view
from app.storage.settings import ADVICE_MODES, Settings
from app.storage.store import Slot
from app.storage.transfer import exports
from app.text import language
from app.text.language import _, explain, in_every_language, joined
from app.views.camera import aim
from app.views.events import Event
from app.views.view import CameraView, MendPreview, TurnDetail, View
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.keeps import Dice
from scorer.rules import Rules
from vision.reading import Reading
from vision.sources.names import names_a_file

if TYPE_CHECKING:
    from app.capture.frame_loop import FrameLoop
    from app.following.follower import Follower
    from vision.sources.frames import Source

T = TypeVar("T")

SAVE_AGAIN_S = 5.0


class Runtime:
    def __init__(
        self,
        settings: Settings,
        *,
        open_source: Callable[[str], Source] | None = None,
        system_language: Callable[[], str] = language.system_language,
        attended: bool = True,
        clock: Callable[[], float] = time.monotonic,
        jobs: Jobs | None = None,
    ) -> None:
        """It begins with no game and no camera. With nobody `attended`, it gives no advice and saves nothing."""
        self.settings = settings
        self.on_close = ExitStack()
        self.asked_rules: Rules | None = None  # on the command line, for a game that is yet to be started
        self._system_language, self._clock = system_language, clock
        self._language = self._use_language()
        self._jobs = jobs or Threads()
        self._current = CurrentGame(settings, attended, clock, self._jobs.win_tables)
        self._camera = CameraInUse(open_source, self._current, self._post, self._jobs.read_frames, settings.rotation)
        self._notices: list[str] = []
        self._listeners: list[Callable[[View], None]] = []
        self._view = View(self._current.revisions.current, 0, self._language, None, CameraView(), "", (), ())
        self._retold: dict[str, View] = {}  # the latest in each other language
        self._game: Game | None = None
        self._events_taken = 0
        self._save_due, self._reader_noticed = 0.0, not attended
        self._advised_by: object = None
        self._displaced: tuple[str, str, str] | None = None  # the camera that a phone took over from, and its settings
        self._jobs.begin(self._tick)
        atexit.register(self.close)

    def apply(self, command: do.Command, revision: int | None = None) -> View:
        """Do it, save it, and give the new view. A command that is refused raises a `ScorerError`, and changes nothing.

        `revision` is that of the view it was made for; one that is out of date raises `Stale`. Leave it out only where
        no player has looked at anything.
        """
        return self.submit(command, revision).result()

    def submit(self, command: do.Command, revision: int | None = None) -> Future[View]:
        """`apply`, without waiting."""
        return self._jobs.submit(partial(self._apply, command, revision))

    def view(self, code: str = "") -> View:
        """The same object until something changes. It never waits, unless it is wanted in another language."""
        view = self._view
        if code in ("", view.language):
            return view
        known = self._retold.get(code)
        return known if known and known.serial == view.serial else self._ask(partial(self._retell, code))

    def check(self, command: type[do.Command], revision: int) -> None:
        """Raises `Stale` if such a command, made for that revision, is out of date."""
        self._ask(partial(self._current.revisions.check, command, revision))

    def aim(self) -> tuple[str, str]:
        """What to change about the camera, and the name of the colour to say it in."""
        loop, rules = self._camera.loop, self._game.rules if self._game else self.usual_rules
        return aim(self.view(language.in_use()).camera, loop.reading if loop else Reading(), rules.dice)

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
        return self._call(lambda: self._current.open(game, slot, record))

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
        return self._look(lambda: viewing.turn(self._current.playing, player, in_round, self._view.revision))

    def preview(self, mend: do.MendCommand) -> MendPreview:
        """Raises what `apply` would."""
        return self._look(lambda: viewing.preview(self._current.playing, mend, self._view.revision))

    def photo_uses(self, dice: Dice) -> tuple[int, list[str]]:
        """The revision, and in words each way that `UsePhoto` can take these dice."""
        return self._look(lambda: (self._view.revision, [use.label for use in self._current.playing.photo_uses(dice)]))

    def picture(self, name: str) -> bytes | None:
        """A JPEG that a question or a turn names, or None if it is gone."""
        return self._ask(lambda: self._current.match.picture(name) if self._current.match else None)

    def recording(self) -> bytes:
        """What the camera saw of this game and what was tapped, as `titusen follow` replays it."""
        return self._ask(lambda: self._current.playing.saved.recording())

    def close(self) -> None:
        """A game that the store will not take is written elsewhere. It runs at exit too, so Ctrl-C loses nothing."""
        atexit.unregister(self.close)
        if loop := self._camera.loop:
            loop.close()
        if self._jobs.stop():
            self._current.tables.close()
            rescued = [
                f"{saved.unsaved} {exports.rescue(saved.log.game, saved.id)}" for saved in self._current.save_again()
            ]
            with suppress(OSError):  # the terminal may be gone
                for line in rescued:
                    print(f"titusen: {line}", file=sys.stderr, flush=True)
            self.on_close.close()

    def finish(self) -> Follower:
        """Close, and hand the follower over, with all that it asked and assumed."""
        self.close()
        return self._current.playing.follow().follower

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _ask(self, job: Callable[[], T]) -> T:
        return self._jobs.submit(job).result()

    def _look(self, job: Callable[[], T]) -> T:
        """In the caller's language."""
        return self._ask(partial(copy_context().run, job))

    def _retell(self, code: str) -> View:
        with language.speaking(code):
            camera = self._camera_view()
            self._retold[code] = retold_view(self._view, code, self._current.view(camera), camera)
        return self._retold[code]

    def _camera_view(self) -> CameraView:
        return self._camera.view(self.settings.following, self._current.scoring, self._current.match is not None)

    def _call(self, job: Callable[[], object]) -> View:
        return self._ask(lambda: self._publish_after(job))

    def _post(self, job: Callable[[], object]) -> None:
        self._jobs.post(lambda: self._publish_after(job))

    def _apply(self, command: do.Command, revision: int | None) -> View:
        if revision is not None:
            self._current.revisions.check(command, revision)
        if isinstance(command, do.Setting):
            return self._publish_after(lambda: self._set(command))
        return self._publish_after(lambda: self._current.perform(command))

    def _set(self, command: do.Setting) -> None:
        settings = self.settings
        match command:
            case do.SetAdvice(name, mode):
                if mode not in ADVICE_MODES:
                    raise ScorerError("advice is given always, on request or never")
                settings.change("advice", {**settings.advice, name.casefold(): mode})
            case do.SetAdvising(on):
                settings.change("advising", on)
            case do.NameRules(name, rules):
                others = {other: saved for other, saved in settings.house_rules.items() if other != name}
                settings.change("house_rules", others | {name: rules.settings()} if rules else others)
            case do.SetLanguage(code):
                if code and code not in language.LANGUAGES:
                    raise ScorerError("Titusen does not speak that language")
                settings.change("language", code)
            case do.SetFollowing(on):
                settings.change("following", on)
            case do.SetFilming(on):
                settings.change("filming", on)
            case do.UseCamera(source, remember):
                loop, self._displaced = self._camera.loop, None
                if source != self._camera.name or (loop and loop.ended):
                    self._camera.use(source)
                if remember:
                    settings.change("camera", source)
                    settings.change("first_choice", {PHONE: "phone", "": "hand"}.get(source, "webcam"))
            case do.UsePhoneCamera(on):
                self._use_phone(on)
            case do.Rotate(degrees, remember):
                self._camera.rotate(degrees)
                if remember:
                    settings.change("rotation", degrees)
            case do.UseModel(folder, remember):
                self._camera.read_with(folder and os.path.abspath(os.path.expanduser(folder)))
                if remember:
                    settings.change("model", self._camera.model)
            case do.SetScoring(on):
                if on and not self._current.scoring:
                    self._current.began()
                self._current.scoring = on
            case do.DismissNotice(text):
                self._notices = [notice for notice in self._notices if text not in in_every_language(notice)]
        self._take_settings()

    def _use_phone(self, on: bool) -> None:
        settings, name = self.settings, self._camera.name
        if on and name != PHONE:
            self._set(do.UseCamera(PHONE, remember=False))
            # A film would start again, and be scored a second time.
            self._displaced = "" if name and names_a_file(name) else name, settings.camera, settings.first_choice
            settings.change("camera", PHONE)
            settings.change("first_choice", "phone")
        elif not on and name == PHONE and self._displaced:
            source, camera, first_choice = self._displaced
            self._set(do.UseCamera(source, remember=False))
            settings.change("camera", camera)
            settings.change("first_choice", first_choice)
        elif not on and name == PHONE:
            self._camera.use(PHONE)  # so that it is known at once that no phone is filming

    def _take_settings(self) -> None:
        self._language = self._use_language(self._language)
        self._current.take_settings()

    def _use_language(self, in_use: str = "") -> str:
        code = self.settings.language if self.settings.language in language.LANGUAGES else self._system_language()
        if code != in_use:
            language.use(code)
        return code

    def _tick(self) -> None:
        if self._clock() >= self._save_due:
            self._save_due = self._clock() + SAVE_AGAIN_S
            self._current.save_again()
        loop, match = self._camera.loop, self._current.match
        if loop and loop.notice and not self._reader_noticed:
            self._reader_noticed = True
            self.settings.store.notices.append(explain(loop.notice))
        table = match.picking.win_table if match else None
        if table is not self._advised_by or (match and self._view.game and match.saved.id != self._view.game.id):
            self._advised_by = table
            self._publish_after(self._take_settings)
        elif self._camera_view().reads != self._view.camera.reads:  # the game's buttons depend on it
            self._publish_after(lambda: None)
        else:
            self._publish(self._view, self._camera_view())

    def _publish_after(self, job: Callable[[], object]) -> View:
        with language.speaking(""):  # a host with no threads runs this within a phone's request
            job()
            self._camera.film_into(self._current.film_folder() if self._camera.loop else None)
            self._camera.learn(self._current.take_misreads())
            current, camera = self._current, self._camera_view()
            self._game = current.match.game if current.match else None
            revision, events, game = current.revisions.current, tuple(current.events), current.view(camera)
            view = replace(self._view, revision=revision, language=self._language, game=game, events=events)
            self._publish(view, camera)
        return self._view

    def _publish(self, view: View, camera: CameraView) -> None:
        waiting, match = self.settings.store.notices, self._current.match
        while waiting:
            self._notices = list(dict.fromkeys([*self._notices, waiting.pop(0)]))
        unsaved = match.saved.unsaved if match else ""
        view = replace(
            view,
            camera=camera,
            advising=self.settings.advising,
            unsaved=unsaved and joined([unsaved, _("The game goes on, and is saved when it can be.")]),
            notices=tuple(map(language.retold, self._notices)),
        )
        if view != self._view:
            self._view = replace(view, serial=view.serial + 1)
            for listener in self._listeners:
                listener(self._view)
