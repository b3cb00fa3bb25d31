"""Taps that repeat what has just been written. The screen was redrawn in between, so the revision does not tell."""

from __future__ import annotations

import math
from collections.abc import Callable

from app.play import commands as do
from app.play.log import Act, Made
from app.text.language import later
from scorer.game import Game
from scorer.moves import Throw

DOUBLE_TAP_S = 0.6  # one finger
SAME_BUST_S = 3.0  # two people; nobody picks up six dice, throws and sees a bust in less
SEEN_BUST_S = 8.0  # someone who has not noticed that the thrown dice wrote the bust by themselves
_UNDER_THE_FINGER = (do.BankTurn, do.BustTurn, do.TakeOver, do.Rematch)


class SecondTaps:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._tapped_at = -math.inf  # Bank or Bust
        self._bust: tuple[Game, str, float] | None = None  # the game just after it, whose it was, and until when

    def note(self, made: Made, command: do.Command | None) -> None:
        if isinstance(command, do.BankTurn | do.BustTurn):
            self._tapped_at = self._clock()
        game, ended = made.after, made.turns_ended()
        if made.change.act is Act.PLAYED and ended and ended[-1][1].outcome == "bust" and not game.state.hand.begun:
            seconds = SEEN_BUST_S if isinstance(game.moves[-1], Throw) else SAME_BUST_S
            self._bust = game, ended[-1][0].name, self._clock() + seconds

    def is_dropped(self, command: do.Command, game: Game) -> bool:
        """A double tap is dropped without a word. A second Bust from someone else raises, and says why."""
        if not isinstance(command, _UNDER_THE_FINGER) or game.state.hand.begun:
            return False
        if self._clock() - self._tapped_at < DOUBLE_TAP_S:
            return True
        if isinstance(command, do.BustTurn) and self._bust and self._bust[0] is game and self._clock() < self._bust[2]:
            reason = later("{name}'s bust is already written. For one more bust, tap again in a moment")
            raise do.Stale(reason, name=self._bust[1])
        return False
