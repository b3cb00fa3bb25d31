"""The keys for typing dice and points, and what the typed text means."""

from __future__ import annotations

import re

from app.text.language import _, number
from app.views.view import Keypad
from scorer.game import Game
from scorer.keeps import Dice, as_dice

# Few turns are worth the first, and hardly any the second. One 0 too many is far more common.
RARE_TURN, UNHEARD_OF_TURN = 3500, 10_000
_DIGITS = (*"1234567890", "00")
_LONGEST_NUMBER, _LONGEST_SUM = 6, 24


def points(now: int | None = None) -> Keypad:
    return Keypad(_DIGITS, _LONGEST_NUMBER, hint="" if now is None else number(now))


def total(now: int | None = None) -> Keypad:
    return Keypad(_DIGITS, _LONGEST_SUM, signs=("+", "-"), hint="" if now is None else number(now))


def turn(dice_left: int) -> Keypad:
    """A total or a first throw. They cannot be mixed up, since every total ends in 0, and no die shows that."""
    return Keypad(_DIGITS, _LONGEST_SUM, signs=("+", "-"), complete=_faces(dice_left))


def faces(count: int) -> Keypad:
    """The last die sends them, since a slip is put right in two taps anyway."""
    return Keypad(tuple("123456"), count, faces=True, complete=_faces(count), other_key=_("A die shows 1 to 6."))


def is_throw(typed: str, dice_left: int) -> bool:
    return re.fullmatch(_faces(dice_left), typed) is not None


def dice_of(typed: str) -> Dice:
    return as_dice(int(digit) for digit in typed if digit.isdecimal())


def is_far_out(game: Game, points: int) -> bool:
    """Whether a total is more likely a slip than a turn, and matters enough to ask."""
    decides = not game.state.over and game.state.player.total + points >= game.rules.target
    return points >= (RARE_TURN if decides else UNHEARD_OF_TURN)


def _faces(count: int) -> str:
    return f"[1-6]{{{count}}}"
