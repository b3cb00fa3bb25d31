"""What each kind of mend does to the turns that were said."""

from __future__ import annotations

from dataclasses import replace

from scorer import mends, seating
from scorer.editing.recount import Recount
from scorer.editing.refit import casts_of, extendables, fitted, keeps_by_throw
from scorer.editing.turns import owners, sheet_turns
from scorer.errors import BadDice, BadName, GameOver, IllegalMove, OutOfOrder
from scorer.game import Game
from scorer.keeps import points_for, spell
from scorer.mends import Mend
from scorer.moves import Bank, Bust, Keep, Piggyback, Skip, Throw, Turn
from scorer.said import Said, SaidTurn


class Draft:
    """The turns of a game while one of them is changed."""

    def __init__(self, game: Game, mend: Mend) -> None:
        self.game, self.mend, self.line = game, mend, game.line_count
        self.sheet = sheet_turns(game)
        self.turns = [turn.said for turn in self.sheet]
        player = seating.named(game.state, mend.name)
        theirs = [at for at, turn in enumerate(self.sheet) if turn.player == player.number]
        if not 1 <= mend.turn <= len(theirs):
            raise OutOfOrder("{name} has not played a turn number {turn}", name=player.name, turn=mend.turn)
        self.at = self.first = theirs[mend.turn - 1]  # `first` is that of the first turn that changes
        self.was = self.sheet[self.at]
        self.turn = replace(self.was.said, mended=True, filler=False)
        self.then = game.before(self.was.start)  # as the turn began
        self.in_play = self.at == len(self.sheet) - 1 and not game.state.over

    def carry_out(self) -> None:
        match self.mend:
            case mends.MendTotal(points=points):
                self._total(points)
            case mends.MendThrow(throw=number, dice=dice):
                at = self._place(number)
                same_count = len(dice) == len(casts_of(self.turn)[number - 1].dice)
                self._splice(at, at + 1, self.turn.steps[at]._replace(move=Throw(dice)), check=not same_count)
            case mends.MendKeep(throw=number, dice=dice):
                self._keep(number, Keep(dice))
            case mends.MissedThrow(throw=number, dice=dice):
                self._missed_throw(number, Throw(dice))
            case mends.FalseThrow(throw=number, shift=shift):
                self._false_throw(number, shift)
            case mends.MissedTurn(points=points, shift=shift):
                self.then.play(Turn(points))
                added = SaidTurn((Said(Turn(points), self.line),), mended=True)
                self._rearrange(self.at, self.at, [added], shift)
            case mends.FalseTurn(shift=shift):
                self._require_finished()
                self._remove(shift)
            case mends.WrongPlayer(to=name, shift=shift):
                self._give(seating.named(self.game.state, name).number, shift)
            case mends.MissedBank(throw=number):
                self._split(number)
            case mends.FalseBank():
                self._join()

    def _total(self, points: int) -> None:
        """Like any total it must be one that the rules allow, unless the turn has had it before."""
        self._require_finished()
        total, turn, then = Turn(points), self.turn, self.then
        if points in self._worth_as_played():
            self.turns[self.at] = replace(turn, totals=())
            return
        if not then.state.over and total not in [earlier.move for earlier in turn.totals]:
            then.play(total)
        self.turns[self.at] = replace(turn, totals=(*turn.totals, Said(total, self.line)))

    def _worth_as_played(self) -> set[int]:
        """The totals that say no more than the turn's own moves do. A 0 for a skipped turn makes it a bust."""
        recount = Recount(self.game, self.was.start)
        went_on = any(turn.steps for turn in self.turns[self.at + 1 :])
        counted = recount.take(replace(self.turn, totals=()), went_on)
        if counted.refusal or counted.player is None:
            return {counted.points} if counted.points or self.turn.totals else set()
        if recount.game.state.hand.begun:
            return set()
        entry = recount.game.state.numbered(counted.player).entries[-1]
        if entry.outcome == "skip" and not self.turn.totals:
            return set()
        if entry.outcome == "bust":  # a penalty is no part of its total, but it is what the sheet shows
            return {0} if self.turn.totals else {0, entry.points}
        if entry.outcome == "penalty":  # a floor may have spared some of it
            return {counted.points}
        return {entry.points, *([counted.points] if entry.outcome == "past_target" else [])}

    def _keep(self, number: int, keep: Keep) -> None:
        at, casts = self._place(number), casts_of(self.turn)
        cast, rules = casts[number - 1], self.then.rules
        points_for(keep.dice, cast.dice, rules, list(extendables(self.turn, self.then))[number - 1])
        if number < len(casts) and (len(cast.dice) - len(keep.dice) or rules.dice) != len(casts[number].dice):
            raise BadDice(
                "keeping {keep} does not leave the dice of the next throw, {following}; change that throw instead",
                keep=spell(keep.dice),
                following=spell(casts[number].dice),
            )
        if cast.keep:
            at = self._index(cast.keep, at)
            self._splice(at, at + 1, Said(keep, cast.keep.line, firm=True), check=False)
        else:
            self._splice(at + 1, at + 1, Said(keep, self.line, firm=True), check=False)

    def _missed_throw(self, number: int, throw: Throw) -> None:
        casts = casts_of(self.turn)
        if not 1 <= number <= len(casts) + 1:
            raise OutOfOrder("that throw is no longer in the game")
        if not all(keeps_by_throw(self.turn, self.then)[: number - 1]):
            raise OutOfOrder("no throw can follow a bust; change or strike the bust first")
        if not casts:  # the throw says more than a skip or a bare bust did
            steps = (step for step in self.turn.steps if not isinstance(step.move, Skip | Bust))
            self.turn = replace(self.turn, steps=tuple(steps))
        endings = [at for at, step in enumerate(self.turn.steps) if isinstance(step.move, Bank | Bust | Skip | Turn)]
        at = self._place(number) if number <= len(casts) else endings[0] if endings else len(self.turn.steps)
        self._splice(at, at, Said(throw, self.line))

    def _false_throw(self, number: int, shift: bool) -> None:
        at, cast = self._place(number), casts_of(self.turn)[number - 1]
        if len(self.turn.throws) == 1 and not self.turn.typed and not self.in_play:
            self._remove(shift)
            return
        stop = self._index(cast.keep, at) + 1 if cast.keep else at + 1
        self._splice(at, stop, *SaidTurn(self.turn.steps[at:stop]).during)
        if not self.turns[self.at].throws:  # only a typed total can still end it
            steps = (step for step in self.turns[self.at].steps if not isinstance(step.move, Bank))
            self.turns[self.at] = replace(self.turns[self.at], steps=tuple(steps))

    def _remove(self, shift: bool) -> None:
        steps = (*self.turn.during, *([] if shift else [Said(Skip())]))
        self._rearrange(self.at, self.at + 1, [SaidTurn(steps, self.turn.owner, mended=True)], shift)

    def _give(self, player: int, shift: bool) -> None:
        then = self.then
        if player == self.was.player:
            raise IllegalMove("that turn is already {name}'s", name=self.game.state.numbered(player).name)
        if player not in (other.number for other in then.state.active):
            raise BadName("that player was not in the game then")
        other = [at for at, turn in enumerate(self.sheet) if (turn.player, turn.round) == (player, self.was.round)]
        if not shift and not self.in_play and other and self.turns[other[0]].own and self._is_finished(other[0]):
            self._swap(other[0])
            return
        start, skips = self._back_over_skips(player), list[SaidTurn]()
        then = self.game.before(self.sheet[start].start)
        while then.state.queue[:1] != (player,):
            if then.state.over:
                raise GameOver("the game would be over before that player's turn")
            then, skips = then.play(Skip()), [*skips, SaidTurn((Said(Skip()),))]
        self._rearrange(start, self.at + 1, [*skips, replace(self.turn, owner=owners(self.game)[player])], shift)

    def _is_finished(self, at: int) -> bool:
        return at < len(self.sheet) - 1 or not self.game.state.hand.begun

    def _back_over_skips(self, player: int) -> int:
        """To the player's last turn, if it and all since were skipped; a round of skips says nothing."""
        for at in reversed(range(self.at)):
            if [step.move for step in self.turns[at].steps] != [Skip()] or self.turns[at].totals:
                break
            if self.sheet[at].player == player:
                return at
        return self.at

    def _swap(self, other: int) -> None:
        one, two = self.turn, self.turns[other]
        for at, turn, source in ((self.at, one, two), (other, two, one)):
            steps = (*source.own[:-1], *turn.during, *source.own[-1:])
            self.turns[at] = SaidTurn(steps, turn.owner, source.totals, mended=True)
        self.first = min(self.at, other)

    def _split(self, number: int) -> None:
        at, casts = self._place(number), casts_of(self.turn)
        if number == 1:
            raise OutOfOrder("that throw already begins a turn")
        self._require_dice(self.turn)
        throw, index = casts[number - 1].throw, self.game.move_of(casts[number - 1].throw.line or 0)
        if index is None:
            raise OutOfOrder("that throw is no longer in the game")
        banked = self.game.before(index).play(Bank())
        fewer = len(casts[number - 1].dice) < banked.rules.dice
        taken_over = [Said(Piggyback())] if banked.rules.piggyback and fewer else []
        banked.play(*(step.move for step in taken_over), throw.move)
        before = list(self.turn.steps[:at])
        if taken_over:  # the keep must still leave the dice that were taken over
            keep = next(move for move in reversed(self.game.moves[:index]) if isinstance(move, Keep))
            said = casts[number - 2].keep
            before = [step for step in before if step is not said] + [Said(keep, said.line if said else None, True)]
        first = replace(self.turn, steps=(*before, Said(Bank(), self.line)))
        second = replace(self.turn, steps=(*taken_over, *self.turn.steps[at:]), owner=None)
        self._rearrange(self.at, self.at + 1, [first, second], shift=True)

    def _join(self) -> None:
        self._require_finished()
        later = (at for at in range(self.at + 1, len(self.turns)) if self.turns[at].own)
        stop, casts = next(later, self.at), casts_of(self.turn)
        following = self.turns[stop]
        scores = casts and all(keeps_by_throw(self.turn, self.then))
        if stop == self.at or not (scores and following.throws) or following.abandoned:
            raise OutOfOrder("only a turn that ends on a scoring throw can go on into the next turn's throws")
        self._require_dice(self.turn)
        self._require_dice(following)
        steps = [step for step in self.turn.steps if not isinstance(step.move, Bank | Bust | Skip)]
        steps += [s for turn in self.turns[self.at + 1 : stop + 1] for s in turn.steps if s.move != Piggyback()]
        joined = replace(self.turn, steps=tuple(steps))
        self._require_fit(joined)
        self._rearrange(self.at, stop + 1, [joined], shift=True)

    def _place(self, number: int) -> int:
        places = [at for at, step in enumerate(self.turn.steps) if isinstance(step.move, Throw)]
        if not 1 <= number <= len(places):
            raise OutOfOrder("that throw is no longer in the game")
        return places[number - 1]

    def _index(self, step: Said, start: int) -> int:
        return self.turn.steps.index(step, start)

    def _splice(self, start: int, stop: int, *steps: Said, check: bool = True) -> None:
        """A die is changed one at a time, so only a change in the number of dice must fit at once."""
        self.turns[self.at] = replace(self.turn, steps=(*self.turn.steps[:start], *steps, *self.turn.steps[stop:]))
        if check and not isinstance(self.was.refusal, BadDice):
            self._require_fit(self.turns[self.at])

    def _rearrange(self, start: int, stop: int, turns: list[SaidTurn], shift: bool) -> None:
        """Put these in place of some turns. The skips that the sheet shows move with the rest."""
        while start and self.turns[start - 1].filler:
            start, turns = start - 1, [replace(self.turns[start - 1], filler=False), *turns]
        later = [
            replace(turn.said, owner=None, filler=False) if shift and turn.player is not None else turn.said
            for turn in self.sheet[stop:]
        ]
        self.turns[start:], self.first = [*turns, *later], start

    def _require_finished(self) -> None:
        if self.in_play:
            name = self.game.state.player.name
            raise OutOfOrder("{name} has not finished turn number {turn}", name=name, turn=self.mend.turn)

    def _require_dice(self, turn: SaidTurn) -> None:
        if turn.typed:
            raise OutOfOrder("that turn was given as a total; change the total instead")

    def _require_fit(self, turn: SaidTurn) -> None:
        moves = [step.move for step in fitted(replace(turn, totals=()), self.then, went_on=False).steps]
        if isinstance(refusal := self.then.refusal(*moves), BadDice):
            raise refusal
