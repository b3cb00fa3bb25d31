"""Takes a game apart into the turns that were said."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Bank, Join, Keep, TableMove
from scorer.names import MOST_PLAYERS
from scorer.said import Said, SaidTurn, SheetTurn
from scorer.state import Entry, Player, State


def owner_of_join(line: int | None) -> int:
    return MOST_PLAYERS + (line or 0)


def owners(game: Game) -> list[int]:
    """Who each player's number stands for. A number passes to another joiner if a mend rules a join out."""
    joins = (game.line_of(index) for index, move in enumerate(game.moves) if isinstance(move, Join))
    return [*range(len(game.first_players)), *map(owner_of_join, joins)]


def sheet_turns(game: Game) -> list[SheetTurn]:
    """Every turn in the order that it was said. The turn in play comes last, even if it has not begun."""
    turns, start = list(game.mended_turns), len(game.last_mend.origins) if game.last_mend else 0
    if start < len(game.moves):
        went_on = turns.pop() if game.before(start).state.hand.begun else None
        fresh = list(_played(game, went_on.start if went_on else start))
        for at in takewhile(lambda at: turns[at].said.filler, reversed(range(len(turns) if went_on else 0))):
            turns[at] = replace(turns[at], said=replace(turns[at].said, filler=False))  # play has vouched for it
        turns += [_continued(went_on, fresh[0]) if went_on else fresh[0], *fresh[1:]]
    state = game.state
    if not (state.over or state.hand.begun):
        turns.append(_placed(SaidTurn(owner=owners(game)[state.queue[0]]), state))
    return turns


def _played(game: Game, start: int) -> Iterator[SheetTurn]:
    everyone, steps, keeps = owners(game), list[Said](), list[Mapping[Dice, int]]()
    for before, move, after in game.steps(start):
        step = Said(move, game.line_of(before.moves))
        if not steps and isinstance(move, TableMove):
            yield SheetTurn(SaidTurn((step,)), before.moves)
            continue
        if not steps:
            first = before
        steps.append(step)
        keeps.append(before.keeps if isinstance(move, Keep) else {})
        ended = after.hand.first_move != before.hand.first_move
        if ended or after.moves == len(game.moves):
            said = SaidTurn(_with_choices(steps, keeps), everyone[first.queue[0]])
            if ended and isinstance(move, TableMove):
                yield SheetTurn(replace(said, abandoned=True), first.moves, first.player.name)
            else:
                yield _placed(said, first)
            steps, keeps = [], []


def _placed(said: SaidTurn, state: State) -> SheetTurn:
    return SheetTurn(said, state.moves, state.player.name, state.player.number, state.throwers_round)


def _continued(old: SheetTurn, new: SheetTurn) -> SheetTurn:
    """The turn was in play at the last mend. Playing on vouches for it as it was shown, and what was left out stays."""
    steps = (*new.said.steps[:-1], *(each.said for each in old.left_out), *new.said.steps[-1:])
    return replace(new, said=replace(new.said, steps=steps, mended=old.said.mended), left_out=old.left_out)


def _with_choices(steps: list[Said], keeps: list[Mapping[Dice, int]]) -> tuple[Said, ...]:
    """Marks each keep that passed over a higher one that would have done. `keeps` are those open to each step."""
    marked = []
    for place, step in enumerate(steps):
        if isinstance(step.move, Keep):
            following = next((each.move for each in steps[place + 1 :] if not isinstance(each.move, TableMove)), None)
            kept = step.move.dice
            rivals = (dice for dice in keeps[place] if following == Bank() or len(dice) == len(kept))
            step = step._replace(firm=kept != next(rivals))
        marked.append(step)
    return tuple(marked)


def changed_turns(old: Player, new: Player) -> list[tuple[int, Entry | None, Entry | None]]:
    """Each round in which the player's turn reads differently, with the turn before and after."""
    was, now = ({entry.round: entry for entry in player.entries} for player in (old, new))
    rounds = [(at, was.get(at), now.get(at)) for at in sorted({*was, *now})]
    return [(at, a, b) for at, a, b in rounds if not (a and b and (a.points, a.outcome) == (b.points, b.outcome))]
