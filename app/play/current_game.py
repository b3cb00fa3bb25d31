"""One game after another, with the camera that outlasts them. It is plain code, which its host runs on one thread."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.play import commands as do
from app.play import events
from app.play.commands import Extent
from app.play.log import Act, Change, Log, Made
from app.play.match import Match
from app.play.revisions import Revisions
from app.play.saving import SavedGame
from app.play.second_taps import SecondTaps
from app.play.viewing import Viewer
from app.storage.settings import Settings
from app.storage.store import Slot, StoreError
from app.storage.win_tables import Tables
from app.text.language import _, phrase, retold
from app.views import wording
from app.views.events import Asked, Event, TableChanged
from app.views.view import CameraView, GameView
from scorer.errors import OutOfOrder, ScorerError
from scorer.game import Game
from scorer.moves import Rename
from vision.evidence import Evidence, Misread

MOST_EVENTS = 32  # in the view; a screen that has been away longer has no use for more
_AS_WORDED = "{reason}"


class CurrentGame:
    def __init__(self, settings: Settings, attended: bool, clock: Callable[[], float], tables: Tables) -> None:
        self.match: Match | None = None
        self.revisions = Revisions()
        self.events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self.scoring = True
        self.tables = tables
        self._settings, self._attended = settings, attended
        self._viewer, self._second_taps = Viewer(settings), SecondTaps(clock)
        self._unsaved: list[SavedGame] = []  # earlier games that the store has not taken yet
        self._replaced = ""  # the id of the game that the one in play was started in place of
        self._asked: set[int] = set()  # the questions that have been announced
        self._declared: list[int] = []  # and the winners

    @property
    def playing(self) -> Match:
        if self.match is None:
            raise OutOfOrder("no game has been started")
        return self.match

    def view(self, camera: CameraView) -> GameView | None:
        return self._viewer.view(self.match, camera, self._can_go_back) if self.match else None

    @property
    def _can_go_back(self) -> bool:
        return bool(self._replaced and self.match and not (self.match.log.changes or self.match.game.line_count))

    def open(self, game: Game, slot: Slot | None = None, record: Callable[[str], None] | None = None) -> None:
        self._close()
        saved = SavedGame(self._settings.store if self._attended else None, game, slot)
        self._begin(Match(saved, self._settings, self.tables.get if self._attended else None, record), slot is None)

    def perform(self, command: do.Command) -> None:
        if self.match and self._second_taps.is_dropped(command, self.match.game):
            return
        match command:
            case do.NewGame(players, rules, draw):
                game = Game.start(players, rules or self._settings.usual_rules(), _drawn(players) if draw else 1)
                self._settings.change("last_rules", game.rules.settings())
                self._start(game)
            case do.Rematch(seat, draw):
                last = self.playing.game
                names = [player.name for player in last.state.active]
                seat = _drawn(names) if draw else seat or wording.next_starter(last)
                self._start(Game.start(names, last.first_rules, seat))
            case do.Undo() if self._can_go_back:
                self._go_back()
            case do.DrawStarter():
                self._draw_starter()
            case do.CloseGame():
                self._close()
                self.revisions.advance(Extent.GAME, None, [])
            case do.ResumeGame(game_id):
                self._resume(game_id)
            case _:
                self._take(self.playing.perform(command), command)

    def take_settings(self) -> None:
        if self.match and self.match.followed:
            self.match.followed.follower.following = self._settings.following
        self._take([])

    def film_folder(self) -> Path | None:
        """Where the camera is to keep its film just now."""
        match, settings = self.match, self._settings
        if not (match and settings.filming and self._attended and self.scoring) or match.game.state.over:
            return None
        try:
            return settings.store.films.begin(match.saved.id, match.game)
        except OSError:
            settings.change("filming", False)
            settings.store.notices.append(_("The film cannot be saved. The game goes on without it."))
            return None

    def take_misreads(self) -> list[Misread]:
        if not (followed := self.match.followed if self.match else None):
            return []
        misreads, followed.misreads = followed.misreads, []
        return misreads

    def save_again(self) -> list[SavedGame]:
        """Try the games that could not be saved, and give those that still cannot."""
        waiting = list(self._unsaved)
        if self.match and (waiting or self.match.saved.unsaved):
            waiting.append(self.match.saved)  # last, since the game that was saved last is the one resumed
        for saved in waiting:
            saved.save()
        self._unsaved = [saved for saved in self._unsaved if saved.unsaved]
        return [saved for saved in waiting if saved.unsaved]

    def began(self) -> None:
        if self.match and self.match.followed:
            self.match.followed.restart()

    def saw(self, evidence: Evidence, picture: bytes | None) -> None:
        if self.match and self.scoring:
            self._take(self.match.see(evidence, picture if self._attended else None))

    def ended(self, whole: bool) -> None:
        if self.match and self.scoring:
            self._take(self.match.source_ended(whole))

    def _begin(self, match: Match, new: bool) -> None:
        self.match, game, questions = match, match.game, match.questions()
        if new:
            match.saved.save()
        self._asked, self._declared = {each.id for each in questions}, [] if questions else game.winners
        self.revisions.advance(Extent.GAME, match, questions)
        if new and not game.state.over:
            self._announce([events.began(game)])

    def _take(self, changes: list[Made], command: do.Command | None = None) -> None:
        """Count and announce what has just been done to the game."""
        if not (match := self.match):
            return
        for made in changes:
            self._second_taps.note(made, command)
            self._announce(events.of_fixed_die(made) if isinstance(command, do.FixDie) else events.of_change(made))
            self._keep_advice_modes(made.change)
        questions = match.questions()
        self.revisions.advance(Extent.MOVE if changes else None, match, [*questions, *match.notes()])
        self._announce(Asked(each.id, speech=each.text) for each in questions if each.id not in self._asked)
        winners = [] if questions else match.game.winners
        if winners and winners != self._declared:
            self._announce([events.won(match.game)])
        self._asked, self._declared = {each.id for each in questions}, winners

    def _keep_advice_modes(self, change: Change) -> None:
        for line in change.put_on if change.act is Act.PLAYED else ():
            if isinstance(line, Rename):
                mode = self._settings.advice_for(line.name)
                self._settings.change("advice", {**self._settings.advice, line.new_name.casefold(): mode})

    def _start(self, game: Game) -> None:
        old = self.match
        replaced = old.saved.id if old and old.game.line_count else self._replaced
        self.open(game)
        self._replaced = replaced
        self._say_what_is_set_aside(old)

    def _go_back(self) -> None:
        unplayed = self.playing.saved.id
        self._resume(self._replaced)
        with suppress(StoreError):
            self._settings.store.erase(unplayed)

    def _say_what_is_set_aside(self, old: Match | None) -> None:
        if old and old.saved.id != self.playing.saved.id and (text := wording.set_aside(old.game)):
            self._announce([TableChanged(banner=text, tone="ivory")])

    def _draw_starter(self) -> None:
        """It stays the same saved game."""
        old = self.playing
        if old.game.line_count:
            raise OutOfOrder("who starts is drawn before the first throw")
        old.saved.log = Log(Game.start(old.game.first_players, old.game.rules, _drawn(old.game.first_players)))
        self._begin(Match(old.saved, self._settings, self.tables.get if self._attended else None), new=True)

    def _close(self) -> None:
        if self.match and self.match.saved.unsaved:
            self._unsaved.append(self.match.saved)
        self.match, self._replaced = None, ""

    def _resume(self, game_id: str) -> None:
        """The game in play is opened again only if the store has another version, as after an import."""
        self.save_again()
        try:
            game, slot = self._settings.store.load(game_id)
        except StoreError as error:
            said = str(error)
            raise ScorerError(_AS_WORDED, reason=phrase(lambda: retold(said).removesuffix("."))) from error
        if not self.match or self.match.saved.slot != slot:
            old = self.match
            self.open(game, slot)
            self._announce([events.resumed(game)])
            self._say_what_is_set_aside(old)
            self.playing.saved.save()  # which makes it the one that the next start resumes

    def _announce(self, found: Iterable[Event]) -> None:
        for event in found:
            serial = self.events[-1].serial + 1 if self.events else 1
            self.events.append(replace(event, serial=serial, speech=wording.spoken(event.speech)))


def _drawn(players: Sequence[str]) -> int:
    """The seat that starts."""
    return random.randint(1, max(1, len(players)))
