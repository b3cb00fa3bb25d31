"""What a mending would change, in words, so that it can be shown before it is made."""

from __future__ import annotations

from collections.abc import Iterator

from scorer.editing.recheck import Revision
from scorer.game import Game
from scorer.keeps import spell
from scorer.notation.lines import write_move
from scorer.state import Entry, Player

_MOST_TURNS = 4  # that are listed one by one


class Effect:
    """A sentence. As with errors, the wording is kept apart from its details, so that it can be translated."""

    def __init__(self, template: str, **details: object) -> None:
        self.template, self.details = template, details

    def __str__(self) -> str:
        return self.template.format(**self.details)


def later(text: str) -> str:
    """Mark a text for the catalogue."""
    return text


def describe(game: Game, revision: Revision) -> list[Effect]:
    """The turns that change, then the totals, the openings, what is dropped and how the game now stands."""
    pairs = [
        (old, new) for new in revision.game.state.players for old in game.state.players if old.number == new.number
    ]
    turns = [effect for old, new in pairs for effect in _turns(old, new)]
    if len(turns) > _MOST_TURNS:
        turns = [Effect(later("{count} turns on the sheet change."), count=len(turns))]
    totals = [
        Effect(later("{name} now has {new} in all, not {old}."), name=new.name, old=old.total, new=new.total)
        for old, new in pairs
        if old.total != new.total
    ]
    openings = [effect for old, new in pairs if game.rules.opening for effect in _opening(old, new)]
    return [*turns, *totals, *openings, *_losses(revision), *_standing(game, revision.game)]


def changed_turns(old: Player, new: Player) -> list[tuple[int, Entry | None, Entry | None]]:
    """Each round in which the player's turn reads differently, with the turn before and after."""
    was, now = ({entry.round: entry for entry in player.entries} for player in (old, new))
    rounds = [(at, was.get(at), now.get(at)) for at in sorted({*was, *now})]
    return [(at, a, b) for at, a, b in rounds if not (a and b and (a.points, a.outcome) == (b.points, b.outcome))]


def _turns(old: Player, new: Player) -> Iterator[Effect]:
    for at, was, now in changed_turns(old, new):
        where = {"name": new.name, "round": at}
        if now is None:
            yield Effect(later("{name}, round {round}: the turn is taken off the sheet."), **where)
        elif now.outcome == "skip":
            yield Effect(later("{name}, round {round}: skipped."), **where)
        elif was is None or was.outcome == "skip":
            yield Effect(later("{name}, round {round}: {new}."), **where, new=now.points)
        elif was.points != now.points:
            yield Effect(later("{name}, round {round}: {new}, not {old}."), **where, old=was.points, new=now.points)


def _opening(old: Player, new: Player) -> Iterator[Effect]:
    was, now = (next((entry.round for entry in p.entries if entry.outcome == "bank"), None) for p in (old, new))
    if now and now != was:
        yield Effect(later("{name} now opens in round {round}."), name=new.name, round=now)
    elif was and not now:
        yield Effect(later("{name} has no longer opened."), name=new.name)


def _losses(revision: Revision) -> Iterator[Effect]:
    for name, at in revision.voided:
        yield Effect(later("{name} cannot bank in round {round}, and gets 0."), name=name, round=at)
    for name, at in revision.retyped:
        yield Effect(
            later("{name}'s throws in round {round} no longer fit, so only the total is kept."), name=name, round=at
        )
    if revision.dropped_turns:
        yield Effect(later("Turns after the new end are dropped: {count}."), count=revision.dropped_turns)
    elif 0 < len(revision.dropped_throws) <= _MOST_TURNS:
        for throw in revision.dropped_throws:
            yield Effect(later("The throw {throw} is struck out."), throw=spell(throw.dice))
    elif revision.dropped_throws:
        yield Effect(later("{count} throws are struck out."), count=len(revision.dropped_throws))
    for move in revision.dropped_moves:
        yield Effect(later("'{move}' is no longer possible, and is dropped."), move=write_move(move))


def _standing(game: Game, mended: Game) -> Iterator[Effect]:
    before, after = game.state, mended.state
    if after.over:
        if not before.over or mended.winners != game.winners:
            names = ", ".join(mended.players[seat - 1] for seat in mended.winners)
            yield Effect(later("The game is now won by {name}."), name=names)
        return
    if before.over:
        yield Effect(later("The game is no longer over."))
    elif after.last_round != before.last_round:
        yield Effect(
            later("This is now the last round.") if after.last_round else later("This is no longer the last round.")
        )
    if before.queue[:1] != after.queue[:1]:
        yield Effect(later("It is now {name}'s turn."), name=after.player.name)
    if before.hand.points != after.hand.points:
        yield Effect(later("The turn in play now has {new} set aside."), new=after.hand.points)
