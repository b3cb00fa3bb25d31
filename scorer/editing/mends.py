"""Mending the sheet. Each function gives a `Revision`, with the rest of the game checked again, and changes nothing.

A turn is named by its `Entry`, and a throw by its index in `Game.moves`. Where a mending adds or removes a turn,
`shift` says what becomes of the later ones. With it, they go round the table anew, as they must when the sheet has
been out of step since then. Without it, each stays with its player, and the gaps become skipped turns.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from scorer.editing.recheck import Revision, Step, Stretch, recheck, stretches
from scorer.editing.refit import Cast, Draft
from scorer.errors import BadName, IllegalMove, OutOfOrder
from scorer.game import Game
from scorer.keeps import points_for
from scorer.moves import Bank, Keep, Piggyback, Skip, Throw, Turn
from scorer.rules import DICE
from scorer.state import Entry

__all__ = [
    "Revision",
    "add_throw",
    "add_turn",
    "change_keep",
    "change_throw",
    "edit_turn",
    "give_turn",
    "join_turns",
    "remove_turn",
    "split_turn",
    "strike_throw",
]


def edit_turn(game: Game, entry: Entry, points: int) -> Revision:
    """Give a finished turn another total, which is checked like any move. Its scoring throws stay on record."""
    start = _start_of(game, entry)
    turn, *later = stretches(game, start)
    game.before(entry.moves.stop - 1).play(Turn(points))
    turn.steps[-1] = Step(Turn(points))
    return recheck(game, start, [turn, *later])


def change_throw(game: Game, index: int, dice: Iterable[int]) -> Revision:
    """Say what a throw really showed. The keeps before and after it are made to fit."""
    draft, place = Draft.around(game, index)
    draft.casts[place].throw = Throw(tuple(dice))
    return draft.revision()


def change_keep(game: Game, index: int, dice: Iterable[int]) -> Revision:
    """Say what was really kept. `index` is the keep's, or its throw's."""
    draft, place = Draft.around(game, index)
    cast, keep = draft.casts[place], Keep(tuple(dice))
    points_for(keep.dice, cast.throw.dice, game.rules)
    cast.keep, cast.certain = keep, True
    return draft.revision()


def strike_throw(game: Game, index: int, shift: bool = True) -> Revision:
    """Take out a throw that never was, with its keep. If it was the turn's only one, the turn goes too."""
    draft, place = Draft.around(game, index)
    del draft.casts[place]
    if draft.casts or not draft.later or (draft.ending and isinstance(draft.ending.move, Turn)):
        return draft.revision()
    return _without_turn(game, draft.start, shift)


def add_throw(
    game: Game, entry: Entry | None, place: int, dice: Iterable[int], keep: Iterable[int] | None = None
) -> Revision:
    """Put a missed throw into a turn (None for the one in play), after `place` of its throws."""
    draft = Draft(game, _start_of(game, entry))
    if not 0 <= place <= len(draft.casts):
        raise OutOfOrder("that throw is no longer in the game")
    if any(cast.keep is None and draft.is_bust(cast) for cast in draft.casts[:place]):
        raise OutOfOrder("no throw can follow a bust; change or strike the bust first")
    cast = Cast(Throw(tuple(dice)))
    if keep is not None:
        cast.keep, cast.certain = Keep(tuple(keep)), True
        points_for(cast.keep.dice, cast.throw.dice, game.rules)
    if not draft.casts:
        draft.ending = None  # the throw says more than a skip or a typed total did
    draft.casts.insert(place, cast)
    return draft.revision()


def give_turn(game: Game, entry: Entry | None, player: int, shift: bool = True) -> Revision:
    """Say that a turn (None for the one in play) was that of the player with this number.

    With `shift`, the players in between are skipped. Without it, the two players' turns of that round change places.
    """
    start = _start_of(game, entry)
    then = game.before(start + len(stretches(game, start)[0].before)).state
    if player not in (other.number for other in then.active):
        raise BadName("that player was not in the game then")
    if player == then.player.number:
        raise IllegalMove("that turn is already {name}'s", name=then.player.name)
    theirs = [other for other in game.state.numbered(player).entries if entry and other.round == entry.round]
    if entry and theirs and not shift:
        return _swap(game, entry, theirs[0])
    start = _back_over_skips(game, start, player)
    turns = stretches(game, start)
    place = next(place for place, turn in enumerate(turns) if turn.entry == entry and not turn.abandoned)
    for skipped in turns[:place]:
        skipped.rewrite([])
    turns[place].owner, turns[place].given = player, True
    return recheck(game, start, [*turns[: place + 1], *_later(turns[place + 1 :], shift)])


def add_turn(game: Game, before: Entry | None, points: int, shift: bool = True) -> Revision:
    """Put a missed turn in front of another (None for the one in play). It goes to whoever was due then."""
    start = _start_of(game, before)
    turns = stretches(game, start)
    added = Stretch(before=turns[0].before, steps=[Step(Turn(points))])
    game.before(start + len(added.before)).play(Turn(points))
    turns[0].before = []
    return recheck(game, start, [added, *_later(turns, shift)])


def remove_turn(game: Game, entry: Entry, shift: bool = True) -> Revision:
    """Take out a turn that never was."""
    return _without_turn(game, _start_of(game, entry), shift)


def split_turn(game: Game, index: int) -> Revision:
    """Say that the player banked before this throw, which began the next player's turn. Later turns shift."""
    draft, place = Draft.around(game, index)
    if place == 0:
        raise OutOfOrder("that throw already begins a turn")
    turn, cast = draft.turn, draft.casts[place]
    at = turn.steps.index(Step(cast.throw, cast.origin))
    opening = [Piggyback()] if game.rules.piggyback and len(cast.throw.dice) < DICE else []
    game.before(draft.start + len(turn.before) + at).play(Bank(), *opening, cast.throw)
    first = Stretch(turn.owner, turn.before, [*turn.steps[:at], Step(Bank())])
    second = replace(turn, before=[], steps=[*map(Step, opening), *turn.steps[at:]])
    return recheck(game, draft.start, [first, *_later([second, *draft.later], shift=True)])


def join_turns(game: Game, entry: Entry) -> Revision:
    """Say that the player did not bank, but threw on: the next turn's throws were theirs. Later turns shift."""
    draft = Draft(game, _start_of(game, entry))
    following = Draft(game, entry.moves.stop)
    if not (draft.casts and following.casts) or draft.is_bust(draft.casts[-1]):
        raise OutOfOrder("only a turn that ends on a scoring throw can go on into the next turn's throws")
    draft.casts += following.casts
    draft.turn.steps += following.turn.before + following.turn.during
    draft.turn.entry, draft.turn.abandoned = following.turn.entry, following.turn.abandoned
    draft.ending, draft.later = following.ending, _later(following.later, shift=True)
    return draft.revision()


def _swap(game: Game, one: Entry, other: Entry) -> Revision:
    start = min(one.moves.start, other.moves.start)
    turns = stretches(game, start)
    pair = [turn for turn in turns if turn.entry in (one, other)]
    for turn, source in zip(pair, [replace(turn) for turn in reversed(pair)], strict=True):
        turn.rewrite(source.own)
        turn.entry, turn.taken_over, turn.given = source.entry, source.taken_over, True
    return recheck(game, start, turns)


def _start_of(game: Game, entry: Entry | None) -> int:
    if entry is None and not game.state.over:
        return game.state.hand.first_move
    if entry is None or not any(entry in player.entries for player in game.state.players):
        raise IllegalMove("that turn is no longer on the sheet")
    return entry.moves.start


def _without_turn(game: Game, start: int, shift: bool) -> Revision:
    turn, *later = stretches(game, start)
    turn.rewrite([] if shift or turn.entry is None else [Step(Skip())])
    return recheck(game, start, [turn, *_later(later, shift)])


def _later(turns: list[Stretch], shift: bool) -> list[Stretch]:
    return [replace(turn, owner=None) if shift and not turn.abandoned else turn for turn in turns]


def _back_over_skips(game: Game, start: int, player: int) -> int:
    """Where the player's last turn starts, if it and all since were skipped; a round of skips says nothing."""
    entries = [entry for entry in game.state.numbered(player).entries if entry.moves.stop <= start]
    if entries and all(isinstance(move, Skip) for move in game.moves[entries[-1].moves.stop - 1 : start]):
        return entries[-1].moves.start
    return start
