"""What a mending would change, in words, so that it can be shown before it is made."""

from __future__ import annotations

from collections.abc import Iterator

from scorer.errors import ScorerError
from scorer.game import Game
from scorer.keeps import spell
from scorer.moves import Throw
from scorer.notation.lines import write_line
from scorer.said import LeftOut, SheetTurn
from scorer.state import Entry, Player

_MOST_TURNS = 4  # that are listed one by one


class Effect:
    """A sentence. As with errors, the wording is kept apart from its details, so that it can be translated."""

    def __init__(self, template: str, reason: ScorerError | None = None, /, **details: object) -> None:
        self.template, self.reason, self.details = template, reason, details

    def __str__(self) -> str:
        return self.template.format(**self.details) + (f" ({self.reason})" if self.reason else "")


def later(text: str) -> str:
    """Mark a text for the catalogue."""
    return text


def describe(game: Game, mended: Game) -> list[Effect]:
    """The turns that change, then the totals, the openings, what is struck out and how the game now stands."""
    pairs = [(old, new) for new in mended.state.players for old in game.state.players if old.number == new.number]
    struck = {(turn.player, turn.round) for turn in mended.mended_turns if turn.refusal}
    turns = [effect for old, new in pairs for effect in _turns(old, new, struck)]
    if len(turns) > _MOST_TURNS:
        turns = [Effect(later("{count} turns on the sheet change."), count=len(turns))]
    totals = [
        Effect(later("{name} now has {new} in all, not {old}."), name=new.name, old=old.total, new=new.total)
        for old, new in pairs
        if old.total != new.total
    ]
    openings = [effect for old, new in pairs if game.rules.opening for effect in _opening(old, new)]
    return [*turns, *totals, *openings, *_struck(game, mended), *_standing(game, mended)]


def changed_turns(old: Player, new: Player) -> list[tuple[int, Entry | None, Entry | None]]:
    """Each round in which the player's turn reads differently, with the turn before and after."""
    was, now = ({entry.round: entry for entry in player.entries} for player in (old, new))
    rounds = [(at, was.get(at), now.get(at)) for at in sorted({*was, *now})]
    return [(at, a, b) for at, a, b in rounds if not (a and b and (a.points, a.outcome) == (b.points, b.outcome))]


def _turns(old: Player, new: Player, struck: set[tuple[int | None, int]]) -> Iterator[Effect]:
    for at, was, now in changed_turns(old, new):
        where = {"name": new.name, "round": at}
        if (new.number, at) in struck:
            continue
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


def struck_out(game: Game) -> list[Effect]:
    """All that was said and does not count, each with the reason."""
    found = []
    for turn in game.mended_turns:
        found += [_struck_turn(game, turn)] if turn.refusal else []
        found += map(_left_out, turn.left_out)
    return found


def _struck_turn(game: Game, turn: SheetTurn) -> Effect:
    if turn.player is None:
        return Effect(later("A turn of {old} is struck out."), turn.refusal, old=turn.points)
    where = {"name": game.state.numbered(turn.player).name, "round": turn.round}
    if turn.points:
        return Effect(later("{name}, round {round}: {old} is struck out."), turn.refusal, **where, old=turn.points)
    return Effect(later("{name}, round {round}: the turn is struck out."), turn.refusal, **where)


def _left_out(left_out: LeftOut) -> Effect:
    move, reason = left_out.said.move, left_out.reason
    if isinstance(move, Throw):
        return Effect(later("The throw {throw} is struck out."), reason, throw=spell(move.dice))
    return Effect(later("'{move}' is struck out."), reason, move=write_line(move))


def _struck(game: Game, mended: Game) -> list[Effect]:
    known = set(map(str, struck_out(game)))
    new = [effect for effect in struck_out(mended) if str(effect) not in known]
    if len(new) > _MOST_TURNS:
        new[_MOST_TURNS - 1 :] = [Effect(later("{count} more are struck out."), count=len(new) - _MOST_TURNS + 1)]
    return [*new, Effect(later("What is struck out is kept, and counts again if the sheet allows it."))] if new else []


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
