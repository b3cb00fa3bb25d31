"""Follows a game through the rests of the table. When it cannot know, it asks and writes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from app.following.inference import closing_keeps, count_text, ended, infer, not_a_throw
from app.following.prompts import Choice, Kind, Prompt, Verdict
from app.following.table import Table, completed, confirmed, without
from app.text.language import _, number
from app.text.phrases import doubt_text
from scorer.game import Game
from scorer.keeps import Dice, holds, legal_keeps
from scorer.moves import Skip, Throw
from scorer.rules import DICE
from vision.reading import Die, Doubt
from vision.tracker import Rest, TableDie

LATE_S = 3.0  # a die that stops within this of the others belongs to their throw
LEFT_LYING_S = 5.0
MOST_WAITING = 200  # rests kept while a question is open


class Follower:
    def __init__(self, game: Game, following: bool = True, attended: bool = True) -> None:
        """With `following` off it takes only throws that the game is waiting for.

        With nobody to ask (`attended` off), an open question is given up at the next six fresh dice.
        """
        self.game = game
        self.following = following
        self.tapped: Dice = ()  # a keep picked on the screen, which settles a tie
        self.prompt: Prompt | None = None
        self.unsettled: list[Prompt] = []  # questions that were given up
        self._attended = attended
        self._table = Table()
        self._last: tuple[Game, Table, Rest] | None = None  # the last throw taken, and how things stood before it
        self._backlog: list[Rest] = []
        self._now = self._since = 0.0
        self._finish_asked: Game | None = None

    @property
    def waiting(self) -> bool:
        return self.prompt is not None and self.prompt.waits

    def see(self, rest: Rest) -> None:
        self._now = rest.time
        if self.game.state.over and not self._last:
            return
        if self.waiting:
            self._while_waiting(rest)
            return
        if rest.thrown:
            self._on_throw(rest)
        elif rest.doubts and not self.game.state.over:
            self._on_possible_die(rest)
        elif self.following and not self.game.state.over:
            self._on_move(rest)
        self._table.in_view = rest.thrown + rest.lying

    def tick(self, time: float) -> None:
        self._now = time
        if time - self._since > LEFT_LYING_S:
            self._ask_to_finish()

    def end(self) -> None:
        """The source has ended."""
        if self.prompt and self.waiting:
            self.unsettled.append(self.prompt)
        elif finished := self._finished():
            self.game = finished
        self.prompt = None

    def choose(self, choice: Choice) -> None:
        prompt = self.prompt
        if prompt and prompt.rest and prompt.waits and choice.is_throw:
            self._accept(Verdict(choice.game), prompt.rest)
        else:
            if not choice.is_throw and self._last and self._last[0] == choice.game:
                self._table, self._last = self._last[1], None
            self.game, self.prompt = choice.game, None
        self._catch_up()

    def confirm(self, values: Sequence[int]) -> None:
        """Answer an open question with what the dice really show."""
        if self.prompt and self.prompt.rest and self.waiting:
            self._take(confirmed(self.prompt.rest, values))
            self._catch_up()

    def read_these(self, dice: Sequence[Die], doubts: tuple[Doubt, ...]) -> None:
        """Take dice that lie in view as a throw, but for those known to be kept."""
        known = [die for die in self._table.in_view if die.identity in self._table.kept and self.game.state.hand.begun]
        fresh = [
            die for die in dice if all(abs(die.box.centre - old.die.box.centre) > 0.3 * die.box.size for old in known)
        ]
        if fresh and not self.game.state.over:
            self._take(
                Rest(self._now, tuple(TableDie(-index - 1, die) for index, die in enumerate(fresh)), doubts=doubts)
            )

    def played(self, game: Game) -> None:
        """Take note of a move made by hand: a tap, a typed throw, a fix or an undo."""
        known = len(self.game.moves)
        added = game.moves[known:] if game.moves[:known] == self.game.moves else ()
        asked, typed = self.prompt, [move.dice for move in added if isinstance(move, Throw)]
        self.game, self.prompt, self.tapped, self._last, self._since = game, None, (), None, self._now
        if typed:
            self._table.throw = {}
        elif game.state.hand.throw:
            self._table.correct(game.state.hand.throw)
        retry = asked and asked.waits and asked.kind is not Kind.WAS_IT_A_THROW and added and not game.state.over
        if retry and asked and asked.rest and self._try_again(asked.rest, typed[-1] if typed else ()):
            self._catch_up()
        elif self._backlog:
            self.prompt = Prompt(Kind.NOTE, self._now, _("Throws made while the question was open are not written."))
            self._backlog.clear()

    def _try_again(self, rest: Rest, typed: Dice) -> bool:
        """The throw in question may fit, now that the players have said what came before it."""
        seen, gap = rest.values, abs(len(typed) - len(rest.thrown))
        if typed and (gap == 0 or (gap == 1 and (holds(typed, seen) or holds(seen, typed)))):
            return False  # it is this very throw that they typed
        verdict = self._judge(rest)
        if verdict.waits and not self.game.state.hand.begun and len(seen) != DICE:
            return False  # its turn has been closed by hand
        if typed and not verdict.waits:
            self._ask(Kind.WAS_IT_A_THROW, rest, _("Were these dice thrown next?"), Choice(_("Yes"), verdict.game))
        else:
            self._accept(verdict, rest)
        return True

    def _on_throw(self, rest: Rest) -> None:
        table, hand = self._table, self.game.state.hand
        # A die that lands where one of its value lay looks like the old one, uncovered. The count tells.
        both = None if self.game.state.over else table.with_returned(rest)
        if both and not self._waits(both):
            if self._waits(rest):
                rest = both
            elif rest.uncovered:
                rest = replace(both, doubts=(*both.doubts, Doubt.HIDDEN))
        if (knock := table.knocked(rest)) and hand.begun:
            old, new = knock
            if old.identity in table.kept or (old.identity in table.throw and self._was_knocked(rest, old, new)):
                rest = table.pardon(rest, old, new)
                self.prompt = Prompt(Kind.NOTE, rest.time, _("A kept die was knocked over. Its value stands."))
                if not rest.thrown:
                    return
        if (
            self._last
            and table.throw
            and len(table.of_throw(rest.lying)) == len(table.throw)
            and len(rest.thrown) < DICE
        ):
            self._on_extra_dice(rest, *self._last)
        elif not self.game.state.over:
            self._take(rest)

    def _was_knocked(self, rest: Rest, old: TableDie, new: TableDie) -> bool:
        """Whether a die of the last throw was a keeper that got knocked, and not a die thrown again."""
        throw = self.game.state.hand.throw
        keeps = legal_keeps(throw, self.game.rules) if throw else {}
        aside = self._table.of_throw(self._table.in_view)
        if len(rest.thrown) > 1:
            return aside in keeps and len(aside) + len(without(rest, new).thrown) == len(throw) and self._waits(rest)
        return any(self._table.throw[old.identity] in keep for keep in keeps) and self._waits(rest)

    def _waits(self, rest: Rest) -> bool:
        return self._judge(replace(rest, doubts=())).waits

    def _on_extra_dice(self, rest: Rest, before: Game, table: Table, last: Rest) -> None:
        """New dice, though none of the last throw were picked up: late ones, or kept ones brought back."""
        whole = completed(last, rest)
        verdict = infer(before, whole, table.of_throw(whole.lying))
        if verdict.waits:
            if rest.tumbled and not self.game.state.over:
                self._ask(Kind.WAS_IT_A_THROW, rest, _("More dice have come onto the table. Are they a throw?"))
        elif rest.time - last.time < LATE_S:
            self.game, self._table = before, table
            self._take(whole)
        else:
            self._ask(
                Kind.WAS_IT_A_THROW,
                whole,
                _("Does the new die belong to the last throw?"),
                Choice(_("Yes"), verdict.game),
            )

    def _on_move(self, rest: Rest) -> None:
        throw = self.game.state.hand.throw
        if len(rest.jumped) == DICE and rest.tumbled:  # all six, thrown to the values that they had
            doubts = tuple({die.die.doubt for die in rest.jumped if die.die.doubt})
            self._take(replace(rest, thrown=rest.jumped, lying=(), doubts=doubts))
        elif throw and rest.jumped and self._table.of_throw(rest.jumped):
            jumped = tuple(die for die in rest.jumped if die.identity in self._table.throw)
            again = replace(rest, thrown=jumped, lying=tuple(die for die in rest.lying if die not in jumped))
            values, keeps = self._table.of_throw(jumped), legal_keeps(throw, self.game.rules)
            # Keepers put aside look just like this, so ask only after a glimpse of rolling,
            # or where all the other dice have left the view.
            keepers = any(holds(keep, values) for keep in keeps) and not rest.tumbled and bool(again.lying)
            if not keepers and len(jumped) < DICE and not self._waits(again):
                text = _("The same dice came up again. Were they thrown?")
                self._ask(Kind.WAS_IT_A_THROW, again, text, Choice(_("Yes"), self._judge(again).game))
        elif not rest.lying:
            self._ask_to_finish()

    def _on_possible_die(self, rest: Rest) -> None:
        """Something rolled in that was not read as a die. It matters only if one die is left to throw."""
        hand, in_view = self.game.state.hand, self._table.of_throw(rest.lying)
        keeps = legal_keeps(hand.throw, self.game.rules) if hand.throw else {}
        last_die = any(len(keep) == len(hand.throw) - 1 and holds(keep, in_view) for keep in keeps)
        if last_die or (not hand.throw and hand.dice_left == 1):
            self._ask(Kind.COUNT, rest, count_text(0, 1))

    def _while_waiting(self, rest: Rest) -> None:
        assert self.prompt
        asked = self.prompt.rest
        if asked and not self._backlog and self.prompt.kind in (Kind.UNSURE, Kind.COUNT):
            whole = completed(asked, rest)
            staying = [die for die in whole.thrown if die in asked.thrown]
            removed = [die for die in asked.thrown if die not in staying]
            # A cocked die is thrown again, a hidden or lost one turns up, or a stray one is taken away.
            again = len(removed) == len(rest.thrown) == 1 and removed[0].die.doubt is not None
            untouched = {die.identity for die in asked.lying} <= {die.identity for die in rest.lying}
            more = not removed and 0 < len(rest.thrown) < (DICE if untouched else 2)
            fewer = len(asked.thrown) > DICE == len(staying) and not rest.thrown
            if (again or more or fewer) and len(whole.thrown) <= DICE:
                self._take(whole)
                self._table.in_view = rest.thrown + rest.lying
                return
        if not self._backlog and self._disproves(self.prompt, rest):
            self.prompt = None
            self.see(rest)
            return
        if self._attended or len(rest.thrown) != DICE:
            if len(self._backlog) < MOST_WAITING and (rest.thrown or self._backlog):
                self._backlog.append(rest)
            return
        self.unsettled.append(self.prompt)
        self._give_up(asked)
        self.see(rest)

    def _disproves(self, prompt: Prompt, rest: Rest) -> bool:
        """Whether this throw can follow only if the dice in question were moved, and not thrown."""
        if not (prompt.kind is Kind.WAS_IT_A_THROW and prompt.rest and prompt.rest.jumped and rest.thrown):
            return False
        if_thrown = [infer(choice.game, rest) for choice in prompt.choices if choice.is_throw]
        return not self._waits(rest) and all(verdict.waits for verdict in if_thrown)

    def _give_up(self, asked: Rest | None) -> None:
        """Close the turns that could not be read, with no score."""
        if asked and len(asked.thrown) == DICE and self.game.state.hand.begun:
            # Its values are unknown, but six fresh dice still say how the turn before ended.
            settled = infer(self.game, asked).game
            self.game = settled.undo() if isinstance(settled.moves[-1], Throw) else settled
        played_on = any(rest.thrown for rest in self._backlog) or (asked is not None and len(asked.thrown) == DICE)
        if not self.game.state.over and (self.game.state.hand.begun or played_on):
            self.game = self.game.play(Skip())
        self.prompt, self._last, self._table, self._backlog = None, None, Table(), []

    def _judge(self, rest: Rest) -> Verdict:
        hand, count = self.game.state.hand, len(rest.thrown)
        if not self.following and (hand.throw or (hand.begun and count == DICE != hand.dice_left)):
            prompt = Prompt(
                Kind.TAP_FIRST, rest.time, _("First tap Throw on or Bank."), (not_a_throw(self.game),), rest
            )
            return Verdict(self.game, prompt)
        in_view = self._table.of_throw(rest.lying)
        verdict = infer(self.game, rest, in_view, self.tapped)
        # With every die accounted for, something else that could be a die does not matter.
        counted = count in (DICE, len(hand.throw) - len(in_view) if hand.throw else hand.dice_left)
        counted = counted and not rest.uncovered  # which may have been thrown, and so be no keeper
        spare = counted and Doubt.POSSIBLE_DIE in rest.doubts and not any(die.die.doubt for die in rest.thrown)
        if rest.sure or spare or (verdict.prompt and verdict.prompt.kind is Kind.COUNT):
            return verdict
        text = doubt_text(rest.doubts) + " " + _("Are these the dice?")
        return Verdict(self.game, Prompt(Kind.UNSURE, rest.time, text, (not_a_throw(self.game),), rest))

    def _take(self, rest: Rest) -> None:
        self._accept(self._judge(rest), rest)

    def _accept(self, verdict: Verdict, rest: Rest) -> None:
        self.prompt = verdict.prompt
        if not self.waiting:
            self._last = self.game, replace(self._table, throw=dict(self._table.throw)), rest
            self._table.record(rest, same_turn=len(rest.thrown) < DICE)
            self.game, self.tapped, self._since = verdict.game, (), self._now

    def _ask(self, kind: Kind, rest: Rest, text: str, *choices: Choice) -> None:
        self.prompt = Prompt(kind, rest.time, text, (*choices, not_a_throw(self.game)), rest)

    def _catch_up(self) -> None:
        if self.waiting:
            return
        backlog, self._backlog = self._backlog, []
        for rest in backlog:
            self.see(rest)

    def _finished(self) -> Game | None:
        """The game after this turn, if that turn reaches the target or ends the game."""
        state = self.game.state
        if state.over or not state.hand.begun or not self.following:
            return None
        after = ended(closing_keeps(self.game)[0])
        return (
            after
            if after.state.over or after.state.numbered(state.player.number).total >= self.game.rules.target
            else None
        )

    def _ask_to_finish(self) -> None:
        if self._finish_asked is self.game or self.waiting:
            return
        self._finish_asked = self.game
        if finished := self._finished():
            player = finished.state.numbered(self.game.state.player.number)
            text = _("Does {name} stop at {total}?", name=player.name, total=number(player.total))
            # The last assumption can still be changed.
            earlier = tuple(c for c in self.prompt.choices if c.game != self.game and c.is_throw) if self.prompt else ()
            self.prompt = Prompt(
                Kind.FINISH, self._now, text, (Choice(_("Yes"), finished), Choice(_("Not yet"), self.game), *earlier)
            )
