"""One game after another, with the camera that outlasts them. Only the game's own thread comes here."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from app.following.follower import Follower
from app.play import announcing
from app.play import commands as do
from app.play.asking import move_left_open
from app.play.commands import Change
from app.play.match import Match, drawn
from app.play.revisions import Revisions
from app.play.saving import SavedGame
from app.play.viewing import Viewer
from app.storage.settings import Settings
from app.storage.store import Slot, StoreError
from app.storage.win_tables import Tables
from app.views import events
from app.views.view import GameView
from scorer.errors import OutOfOrder, ScorerError
from scorer.game import Game
from scorer.moves import Rename
from vision.evidence import Evidence

DOUBLE_TAP_S = 0.6
MOST_EVENTS = 32  # in the view; a screen that has been away longer has no use for more
_UNDER_THE_FINGER = (do.BankTurn, do.BustTurn, do.TakeOver, do.Rematch)
_AS_WORDED = "{reason}"
_SILENT = (do.Undo, do.Mend, do.DrawStarter)


@dataclass(frozen=True)
class Current:
    match: Match
    saved: SavedGame
    viewer: Viewer


class CurrentGame:
    def __init__(self, settings: Settings, attended: bool, clock: Callable[[], float]) -> None:
        self.current: Current | None = None
        self.revisions = Revisions()
        self.events: deque[events.Event] = deque(maxlen=MOST_EVENTS)
        self.scoring = True
        self.tables = Tables()
        self._settings, self._attended, self._clock = settings, attended, clock
        self._unsaved: list[SavedGame] = []  # earlier games that the store has not taken yet
        self._turn_ended_at = -DOUBLE_TAP_S

    @property
    def playing(self) -> Current:
        if self.current is None:
            raise OutOfOrder("no game has been started")
        return self.current

    def view(self) -> GameView | None:
        return self.current.viewer.view() if self.current else None

    def open(self, game: Game, slot: Slot | None = None, record: Callable[[str], None] | None = None) -> None:
        self._close()
        saved = SavedGame(self._settings.store if self._attended else None, game, slot)
        if slot is None:
            saved.save()
        follower = Follower(game, self._settings.following, record or saved.record)
        match = Match(follower, self._settings, self.tables.get if self._attended else None)
        self.current = Current(match, saved, Viewer(match, saved, self._settings))
        self.revisions.advance(Change.GAME, self.current.viewer.questions())
        if slot is None and not game.state.over:
            self._announce([announcing.began(game)])

    def perform(self, command: do.Command) -> None:
        if isinstance(command, _UNDER_THE_FINGER) and self._is_second_tap():
            return
        match command:
            case do.NewGame(players, rules, draw):
                game = Game.start(drawn(players) if draw else players, rules or self._settings.usual_rules())
                self._settings.change("last_rules", game.rules.settings())
                self.open(game)
            case do.Rematch():
                last = self.playing.match.game
                first, *others = (player.name for player in last.state.active)
                self.open(Game.start([*others, first], last.first_rules))
            case do.CloseGame():
                self._close()
                self.revisions.advance(Change.GAME, [])
            case do.ResumeGame(game_id):
                self._resume(game_id)
            case do.Answer(question) if (move := move_left_open(question)) in self.playing.saved.marks.left_open:
                with self.changing(command):
                    self.playing.saved.confirm(move)
            case _:
                with self.changing(command) as match:
                    match.perform(command)
                self._after(command, match.game)

    def save_again(self) -> list[SavedGame]:
        """Try the games that could not be saved, and give those that still cannot."""
        waiting = list(self._unsaved)
        if self.current and (waiting or self.current.saved.unsaved):
            waiting.append(self.current.saved)  # last, since the game that was saved last is the one resumed
        for saved in waiting:
            saved.save()
        self._unsaved = [saved for saved in self._unsaved if saved.unsaved]
        return [saved for saved in waiting if saved.unsaved]

    def began(self) -> None:
        if self.current:
            with self.changing() as match:
                match.follower.restart()

    def saw(self, evidence: Evidence, picture: bytes | None) -> None:
        if self.current and self.scoring:
            if picture and self._attended:
                self.current.saved.saw(evidence.time, picture)
            with self.changing() as match:
                match.follower.see(evidence)

    def ended(self) -> None:
        if self.current and self.scoring:
            with self.changing() as match:
                match.follower.end()

    @contextmanager
    def changing(self, command: do.Command | None = None) -> Iterator[Match]:
        """Saves, counts and announces what the block does to the game. Without a command, the camera did it."""
        match, saved, viewer = self.playing.match, self.playing.saved, self.playing.viewer
        before, picked, asked = match.game, (match.picked, match.bank_keep), {each.id for each in viewer.questions()}
        yield match
        after = match.game
        match.settle()
        photo = command.picture if isinstance(command, do.UsePhoto) else None
        saved.update(match.follower, match.moved if command else {}, photo)
        questions = viewer.questions()
        changed = None if (match.picked, match.bank_keep) == picked else Change.PICK
        if after != before:
            changed = Change.MOVE if _turn(after) == _turn(before) else Change.TURN
            if command is None:
                match.history.moved_on()
            if not isinstance(command, _SILENT):
                found = announcing.between(before, after)
                self._announce(each for each in found if command is None or not isinstance(each, events.Revised))
        self.revisions.advance(changed, [*questions, *viewer.notes()])
        self._announce(events.Asked(each.id, speech=each.text) for each in questions if each.id not in asked)
        if after.state.over and not questions and (asked or after.winners != before.winners):
            self._announce([announcing.won(after)])

    def _close(self) -> None:
        if self.current and self.current.saved.unsaved:
            self._unsaved.append(self.current.saved)
        self.current = None

    def _after(self, command: do.Command, game: Game) -> None:
        match command:
            case do.BankTurn() | do.BustTurn():
                self._turn_ended_at = self._clock()
            case do.DrawStarter():
                self._announce([announcing.began(game)])
            case do.PlayMove() | do.PlayLine() if game.moves and isinstance(move := game.moves[-1], Rename):
                mode = self._settings.advice_for(move.name)
                self._settings.change("advice", {**self._settings.advice, move.new_name.casefold(): mode})

    def _is_second_tap(self) -> bool:
        """The screen has been redrawn between the two, so the revision does not tell."""
        fresh = self.current is not None and not self.current.match.game.state.hand.begun
        return fresh and self._clock() - self._turn_ended_at < DOUBLE_TAP_S

    def _resume(self, game_id: str) -> None:
        """The game in play is opened again only if the store has another version, as after an import."""
        try:
            game, slot = self._settings.store.load(game_id)
        except StoreError as error:
            raise ScorerError(_AS_WORDED, reason=str(error).removesuffix(".")) from error
        if not self.current or self.current.saved.slot != slot:
            self.open(game, slot)
            self.playing.saved.save()  # which makes it the one that the next start resumes

    def _announce(self, found: Iterable[events.Event]) -> None:
        for event in found:
            self.events.append(replace(event, serial=self.events[-1].serial + 1 if self.events else 1))


def _turn(game: Game) -> object:
    return game.state.queue[:1], game.state.round, game.first_players
