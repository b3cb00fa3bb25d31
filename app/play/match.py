"""The one owner of a game: what each command and each piece of evidence does to its log."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.play import commands as do
from app.play import mending, photos, seats
from app.play.log import By, Made, Mark, Remark
from app.play.picking import Picking, WinTables
from app.play.saving import SavedGame
from app.storage.settings import Settings
from app.text.language import later
from app.views import questions
from app.views.picks import places_of, shown_dice, toggled, values_at
from app.views.view import QuestionView
from scorer.editing.mending import mended
from scorer.errors import BadDice
from scorer.game import Game
from scorer.keeps import Dice, as_dice, holds
from scorer.mends import Mend
from scorer.moves import Bank, Bust, Keep, Move, Piggyback, Throw, Turn
from scorer.notation.lines import UndoLine, read_line
from vision.evidence import Evidence

if TYPE_CHECKING:
    from app.play.followed import Followed


class Match:
    """Each method gives the changes that it made. What is not allowed raises a `ScorerError`, and changes nothing."""

    def __init__(
        self,
        saved: SavedGame,
        settings: Settings,
        win_tables: WinTables | None,
        record: Callable[[str], None] | None = None,
    ) -> None:
        """`record` takes the lines of the recording, in place of the store."""
        self.saved, self.log = saved, saved.log
        self.picking = Picking(self.log, settings, win_tables)
        self.followed: Followed | None = None  # once a camera has seen something
        self._settings, self._record = settings, record or saved.record

    @property
    def game(self) -> Game:
        return self.log.game

    def follow(self) -> Followed:
        if self.followed is None:
            from app.play.followed import Followed  # a game by hand loads none of the follower

            self.followed = Followed(self.saved, self._settings.following, self._record)
            self._settle([])
        return self.followed

    def see(self, evidence: Evidence, picture: bytes | None) -> list[Made]:
        return self._settle(self.follow().see(evidence, picture))

    def source_ended(self, whole: bool) -> list[Made]:
        followed = self.followed
        return self._settle(followed.accept(followed.follower.end(whole), By.CAMERA)) if followed else []

    def perform(self, command: do.Command) -> list[Made]:
        if isinstance(command, do.Answer | do.ConfirmDice | do.ReadThese):
            return self._settle(self._answer(command))
        if (change := self._change(command)) is None:
            return self._settle([])
        return self._settle([change, *(self.followed.tell(change) if self.followed else ())])

    def marked(self, remark: Remark) -> dict[int, Mark]:
        return {mark.line: mark for mark in self.log.marks if mark.remark is remark}

    def pictures(self) -> dict[int, str]:
        return {line: mark.picture for line, mark in self.marked(Remark.PICTURE).items()}

    def in_question(self) -> frozenset[int]:
        """The lines that the follower is asking about."""
        lines = map(self.game.line_of, self.followed.follower.unsettled) if self.followed else ()
        return frozenset(line for line in lines if line is not None)

    def assumed(self) -> frozenset[int]:
        """A line of each turn that could have gone otherwise, but is too likely right to be asked about."""
        lines = map(self.game.line_of, self.followed.follower.assumed) if self.followed else ()
        return frozenset(line for line in lines if line is not None)

    def questions(self) -> list[QuestionView]:
        left_open = self.marked(Remark.LEFT_OPEN)
        asked = self.followed.views(self.followed.follower.questions) if self.followed else []
        return [*questions.left_open(self.game, left_open, self.pictures() if left_open else {}), *asked]

    def notes(self) -> list[QuestionView]:
        return self.followed.views(self.followed.follower.notes) if self.followed else []

    def picture(self, name: str) -> bytes | None:
        return (self.followed.picture(name) if self.followed else None) or self.saved.picture(name)

    def photo_uses(self, dice: Dice) -> list[photos.Use]:
        return photos.uses(self.game, dice, self.picking.chosen)

    def _change(self, command: do.Command) -> Made | None:
        game, throw, picking = self.game, self.game.state.hand.throw, self.picking
        match command:
            case do.PickDie(place):
                picking.choose(toggled(game, picking.pick.places, _place(place, throw)))
            case do.PickKeep(dice):
                if not holds(throw, dice):
                    raise BadDice("there is no such die in the throw")
                picking.choose(places_of(throw, dice))
            case do.AskAdvice():
                picking.ask_advice()
            case do.KeepDice(None):
                return self._play(Keep(picking.pick.keep))
            case do.KeepDice(places):
                return self._play(Keep(values_at(throw, {_place(place, throw) for place in places or ()})))
            case do.BankTurn():
                return self._play(*([Keep(picking.pick.to_bank)] if throw else []), Bank())
            case do.BustTurn():
                return self._play(Bust())
            case do.TakeOver():
                return self._play(Piggyback())
            case do.TypeThrow(dice):
                return self._play(*([Keep(picking.pick.keep)] if throw else []), Throw(dice))
            case do.TypeTotal(points):
                return self._play(Turn(points))
            case do.PlayMove(move):
                return self._play(move)
            case do.JoinGame(name, seat, head_start):
                return self._play(*seats.joining(game, name, seat, head_start))
            case do.TakeSeat(player, seat):
                return self._play(*moves) if (moves := seats.moving(game, player, seat)) else None
            case do.PlayLine(text):
                line = read_line(text)
                if isinstance(line, UndoLine):
                    return self.log.undo_line()
                return self.log.mend(line) if isinstance(line, Mend) else self._play(line)
            case do.UsePhoto(dice, use, picture):
                return self._use_photo(dice, use, picture)
            case do.FixDie(place, value):
                dice_now = list(shown_dice(game))
                dice_now[_place(place, tuple(dice_now))] = value
                return self._mend(mending.of_last_throw(game, as_dice(dice_now)))
            case do.MendCommand():
                return self._mend(mending.of_command(game, command))
            case do.Undo():
                return self.log.undo()
            case do.Redo():
                return self.log.redo()
            case _:
                raise TypeError(f"{command!r} is not a command")
        return None

    def _answer(self, command: do.Answer | do.ConfirmDice | do.ReadThese) -> list[Made]:
        left_open = self.marked(Remark.LEFT_OPEN)
        if isinstance(command, do.Answer) and (mark := left_open.get(questions.line_left_open(command.question))):
            self.log.unmark([mark])
            self.saved.save()
            return []
        if self.followed is None:
            if isinstance(command, do.ReadThese):
                return []
            raise do.Stale(later("the game has moved on meanwhile; look again"))
        follower = self.followed.follower
        match command:
            case do.Answer(question, choice):
                if isinstance(proposal := follower.answer(question, choice), Mend):
                    made = self.log.mend(proposal)
                    return [made, *self.followed.tell(made)]
            case do.ConfirmDice(question, dice):
                proposal = follower.confirm(question, as_dice(dice))
            case do.ReadThese():
                proposal = follower.read_these()
        return self.followed.accept(proposal, By.TAP)

    def _play(self, *moves: Move) -> Made:
        return self.log.play(By.TAP, moves)

    def _mend(self, mend: Mend) -> Made | None:
        return self.log.mend(mend) if mending.differ(self.game, mended(self.game, mend)) else None

    def _use_photo(self, dice: Dice, use: int, jpeg: bytes | None) -> Made | None:
        uses = self.photo_uses(dice)
        if not 0 <= use < len(uses):
            raise BadDice("these dice do not fit the turn")
        if instead := uses[use].instead:
            return self._mend(mending.of_last_throw(self.game, instead))
        moves, name = uses[use].moves, self.saved.keep_picture(jpeg) if jpeg else None
        marks = [Mark(self.game.line_count + len(moves) - 1, Remark.PICTURE, name)] if name else []
        return self.log.play(By.TAP, moves, marks=marks)

    def _settle(self, changes: list[Made]) -> list[Made]:
        """Bring the pick, the follower and the store up to date."""
        for made in changes:
            self.picking.after(made.change)
        if self.followed:
            self.followed.follower.pick(self.picking.chosen or ())
        lines = {Remark.LEFT_OPEN: self.in_question(), Remark.ASSUMED: self.assumed()}
        doubts = frozenset(Mark(line, remark) for remark in lines for line in lines[remark])
        if changes or doubts != self.saved.doubts:
            self.saved.doubts = doubts
            self.saved.save()
        return changes


def _place(place: int, dice: Dice) -> int:
    if not 0 <= place < len(dice):
        raise BadDice("there is no such die in the throw")
    return place
