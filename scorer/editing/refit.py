"""One turn while its throws are mended: finds keeps and an ending that fit them."""

from __future__ import annotations

from dataclasses import dataclass

from scorer.editing.recheck import Revision, Step, recheck, stretches
from scorer.errors import BadDice, OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice, legal_keeps, spell
from scorer.moves import Bank, Bust, Keep, Piggyback, Skip, Throw, Turn
from scorer.rules import DICE


@dataclass
class Cast:
    """A throw and its keep."""

    throw: Throw
    origin: int | None = None
    keep: Keep | None = None
    keep_origin: int | None = None
    certain: bool = False  # the keep is the mender's word, so no other may take its place
    modest: bool = False  # the player passed over a higher keep, so this one stands while it fits


class Draft:
    def __init__(self, game: Game, start: int) -> None:
        self.game, self.start = game, start
        self.turn, *self.later = stretches(game, start)
        self.opening: list[Step] = []  # a piggyback
        self.casts: list[Cast] = []
        self.ending: Step | None = None  # None where a throw ended the turn, or nothing has yet
        own = self.turn.own
        for step, following in zip(own, [*own[1:], None], strict=False):
            if isinstance(step.move, Throw):
                self.casts.append(Cast(step.move, step.origin))
            elif isinstance(step.move, Keep):
                cast, banked = self.casts[-1], following is not None and isinstance(following.move, Bank)
                waiting = game.before(step.origin or 0)
                highest = waiting.keep_to_bank() if banked else self._of_size(cast, len(step.move.dice))[0]
                cast.keep, cast.keep_origin, cast.modest = step.move, step.origin, step.move.dice != highest
            elif isinstance(step.move, Piggyback):
                self.opening = [step]
            else:
                self.ending = step

    @classmethod
    def around(cls, game: Game, index: int) -> tuple[Draft, int]:
        """The turn that holds this throw or keep, and its place among the turn's throws."""
        if not (0 <= index < len(game.moves) and isinstance(game.moves[index], Throw | Keep)):
            raise OutOfOrder("that throw is no longer in the game")
        draft = cls(game, game.before(index).state.hand.first_move)
        return draft, next(place for place, cast in enumerate(draft.casts) if index in (cast.origin, cast.keep_origin))

    def is_bust(self, cast: Cast) -> bool:
        return not legal_keeps(cast.throw.dice, self.game.rules)

    def revision(self) -> Revision:
        self.turn.rewrite(self._fitted())
        return recheck(self.game, self.start, [self.turn, *self.later])

    def _fitted(self) -> list[Step]:
        """The turn's moves. Throws after one that is now a bust are left out."""
        steps = list(self.opening)
        game = self.game.before(self.start + len(self.turn.before)).play(*(step.move for step in steps))
        for cast, following in zip(self.casts, [*self.casts[1:], None], strict=False):
            game = game.play(cast.throw)
            steps.append(Step(cast.throw, cast.origin))
            if self.is_bust(cast):
                return steps
            if following is None:
                return steps + self._last_moves(game, cast)
            keep = Keep(self._keep_before(cast, following.throw))
            game = game.play(keep)
            steps.append(Step(keep, cast.keep_origin))
        return [*steps, self.ending] if self.ending else steps

    def _keep_before(self, cast: Cast, following: Throw) -> Dice:
        fitting = self._of_size(cast, len(cast.throw.dice) - len(following.dice) % DICE)
        if cast.keep and cast.keep.dice in fitting and (cast.certain or cast.modest):
            return cast.keep.dice
        if cast.keep and cast.certain:
            raise BadDice(
                "keeping {keep} does not leave the dice of the next throw, {following}; change that throw instead",
                keep=spell(cast.keep.dice),
                following=spell(following.dice),
            )
        if not fitting:
            raise BadDice(
                "no keep of {throw} leaves the dice of the next throw, {following}; change or strike that throw first",
                throw=spell(cast.throw.dice),
                following=spell(following.dice),
            )
        return fitting[0]

    def _last_moves(self, game: Game, cast: Cast) -> list[Step]:
        """What follows the turn's last throw, which scores."""
        keeps, ending = legal_keeps(cast.throw.dice, game.rules), self.ending
        kept = cast.keep.dice if cast.keep and cast.keep.dice in keeps else None
        # A turn that a bust ended must have been banked if the game went on. If it did not, the dice are still there.
        if ending is None and any(turn.steps or turn.before for turn in self.later) and not self.turn.abandoned:
            ending = Step(Bank())
        if ending is None or isinstance(ending.move, Bust | Skip | Turn):
            return [*([Step(Keep(kept), cast.keep_origin)] if kept else []), *([ending] if ending else [])]
        if kept and cast.certain:
            game.play(Keep(kept), Bank())
        elif not (kept and cast.modest and not game.refusal(Keep(kept), Bank())):
            kept = game.keep_to_bank()
        return [Step(Keep(kept or next(iter(keeps))), cast.keep_origin), ending]

    def _of_size(self, cast: Cast, size: int) -> list[Dice]:
        return [dice for dice in legal_keeps(cast.throw.dice, self.game.rules) if len(dice) == size]
