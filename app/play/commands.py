"""Everything that a screen can ask of the runtime."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from scorer.errors import OutOfOrder
from scorer.keeps import Dice
from scorer.moves import Move
from scorer.rules import Rules


class Stale(OutOfOrder):
    """A command that was made for an earlier revision."""


class Extent(IntEnum):
    """How far things have moved on. Each includes those before it."""

    QUESTION = 0  # one has come, changed or gone
    PICK = 1  # other dice are picked
    MOVE = 2  # the game's moves have changed
    TURN = 3  # it is another turn
    GAME = 4  # it is another game


@dataclass(frozen=True)
class Command:
    stale_after: ClassVar[Extent | None] = Extent.MOVE  # the least change that makes it out of date


# The turn in play


@dataclass(frozen=True)
class PickDie(Command):
    """Pick or drop the die at this place in the throw. Three alike that score only together go as one."""

    place: int


@dataclass(frozen=True)
class PickKeep(Command):
    """Pick dice by their values, as one of the advice's options."""

    dice: Dice


@dataclass(frozen=True)
class AskAdvice(Command):
    """For a player who gets advice on request."""


@dataclass(frozen=True)
class KeepDice(Command):
    """Set the dice at these places aside, to throw on. With none given, the picked ones."""

    stale_after = Extent.PICK
    places: tuple[int, ...] | None = None


@dataclass(frozen=True)
class BankTurn(Command):
    """Bank with the dice that the player picked, or else with the highest keep that may be banked."""

    stale_after = Extent.PICK


@dataclass(frozen=True)
class BustTurn(Command):
    """End the turn at 0."""


@dataclass(frozen=True)
class TakeOver(Command):
    """Piggyback: start from the last player's points and leftover dice."""


@dataclass(frozen=True)
class TypeThrow(Command):
    """The next throw. Dice that wait for a keep are first kept as picked."""

    stale_after = Extent.PICK
    dice: Dice


@dataclass(frozen=True)
class TypeTotal(Command):
    """The whole turn as its total, whatever the camera has seen of it meanwhile."""

    stale_after = Extent.TURN
    points: int


@dataclass(frozen=True)
class FixDie(Command):
    """Correct one of the shown dice. The throw may become a bust, or stop being one."""

    place: int
    value: int


@dataclass(frozen=True)
class Undo(Command):
    """Take back all that the last tap did, or that the camera last saw. Before the first move, the new game itself."""


@dataclass(frozen=True)
class Redo(Command):
    pass


@dataclass(frozen=True)
class PlayMove(Command):
    """Any of the scorer's moves, as it is: a player joins or retires, the target changes, the game ends early."""

    move: Move


@dataclass(frozen=True)
class PlayLine(Command):
    """One line of a written game."""

    stale_after = Extent.QUESTION
    line: str


@dataclass(frozen=True)
class JoinGame(Command):
    """A new player, with a seat and a head start. If the dice have passed that seat, they wait a round."""

    stale_after = Extent.TURN
    name: str
    seat: int  # from 1
    head_start: int = 0


@dataclass(frozen=True)
class TakeSeat(Command):
    """A player who has yet to play does not get the turn by it."""

    stale_after = Extent.TURN
    player: int
    seat: int


# What the camera saw


@dataclass(frozen=True)
class Answer(Command):
    """One of the choices of a question or a note. The game may go on meanwhile, while that question stays as it was."""

    stale_after = Extent.GAME
    question: int
    choice: str  # its key


@dataclass(frozen=True)
class ConfirmDice(Command):
    """What the dice in question really show."""

    stale_after = Extent.GAME
    question: int
    dice: Dice


@dataclass(frozen=True)
class ReadThese(Command):
    """Take the dice that lie in view as a throw."""


@dataclass(frozen=True)
class UsePhoto(Command):
    """Take a photo's dice in one of the ways that `Runtime.photo_uses` lists."""

    stale_after = Extent.PICK
    dice: Dice
    use: int
    picture: bytes | None = None  # a JPEG


# Mending. A turn is named by its player's number and its round, and a throw by its place among the game's lines.
# Where a turn comes or goes, `shift` sends the later ones round the table anew; without it each stays with its player.


@dataclass(frozen=True)
class MendCommand(Command):
    """A change to what is already written. `Runtime.preview` tells its effect first."""


@dataclass(frozen=True)
class ChangeTotal(MendCommand):
    player: int
    round: int
    points: int


@dataclass(frozen=True)
class ChangeThrow(MendCommand):
    line: int
    dice: Dice


@dataclass(frozen=True)
class ChangeKeep(MendCommand):
    line: int  # the throw that was kept from
    dice: Dice


@dataclass(frozen=True)
class StrikeThrow(MendCommand):
    line: int
    shift: bool = True


@dataclass(frozen=True)
class AddThrow(MendCommand):
    player: int
    round: int
    place: int  # how many of the turn's throws came before it
    dice: Dice


@dataclass(frozen=True)
class GiveTurn(MendCommand):
    """This was another player's turn."""

    player: int
    round: int
    to: int
    shift: bool = True


@dataclass(frozen=True)
class AddTurn(MendCommand):
    """A turn that was missed, before the one named."""

    player: int
    round: int
    points: int
    shift: bool = True


@dataclass(frozen=True)
class RemoveTurn(MendCommand):
    player: int
    round: int
    shift: bool = True


@dataclass(frozen=True)
class SplitTurn(MendCommand):
    """The player banked before this throw, which was the next player's."""

    line: int


@dataclass(frozen=True)
class JoinTurns(MendCommand):
    """The player did not bank: the next turn's throws were theirs too."""

    player: int
    round: int


# Games


@dataclass(frozen=True)
class NewGame(Command):
    stale_after = Extent.GAME
    players: tuple[str, ...]
    rules: Rules | None = None  # the usual ones
    draw: bool = False  # who starts; the order round the table stays


@dataclass(frozen=True)
class Rematch(Command):
    """The same players, seats and rules."""

    stale_after = Extent.GAME
    seat: int = 0  # of the one who starts, from 1; with 0, the one after whoever started last
    draw: bool = False


@dataclass(frozen=True)
class DrawStarter(Command):
    """Draw who starts, before the first throw."""


@dataclass(frozen=True)
class ResumeGame(Command):
    stale_after = Extent.GAME
    id: str


@dataclass(frozen=True)
class CloseGame(Command):
    """Leave the game, as before deleting it."""

    stale_after = Extent.GAME


# Settings, which are never out of date


@dataclass(frozen=True)
class Setting(Command):
    stale_after = None


@dataclass(frozen=True)
class SetAdvice(Setting):
    name: str
    mode: str  # "always", "on_request" or "off"


@dataclass(frozen=True)
class SetAdvising(Setting):
    """Off, nobody gets advice, whatever each has chosen."""

    on: bool


@dataclass(frozen=True)
class NameRules(Setting):
    name: str
    rules: Rules | None  # None forgets them


@dataclass(frozen=True)
class SetLanguage(Setting):
    code: str  # empty for the system's


@dataclass(frozen=True)
class SetFollowing(Setting):
    """Off, the camera gives only the throws that the game is waiting for."""

    on: bool


@dataclass(frozen=True)
class SetFilming(Setting):
    """On, a film of each game is kept on this machine."""

    on: bool


@dataclass(frozen=True)
class UseCamera(Setting):
    source: str  # a SOURCE, or empty for none
    remember: bool = True


@dataclass(frozen=True)
class UsePhoneCamera(Setting):
    """A phone takes over as the camera, or hands it back to the one that it took over from."""

    on: bool


@dataclass(frozen=True)
class Rotate(Setting):
    degrees: int  # clockwise: 0, 90, 180 or 270
    remember: bool = True


@dataclass(frozen=True)
class UseModel(Setting):
    folder: str  # of a reader that the user trained; empty for the shipped one
    remember: bool = True


@dataclass(frozen=True)
class SetScoring(Setting):
    """Off, dice that the camera sees do not count. Only a player turns it off, and every screen shows that it is."""

    on: bool


@dataclass(frozen=True)
class DismissNotice(Setting):
    text: str
