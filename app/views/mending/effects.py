"""What a mend would change and what it has struck out, in words."""

from __future__ import annotations

from collections.abc import Iterator

from app.text.language import _, explain, number
from app.text.phrases import spelt
from app.views.mending.changes import table_move_text
from scorer.editing.turns import changed_turns
from scorer.game import Game
from scorer.moves import TableMove, Throw
from scorer.said import SheetTurn
from scorer.state import Player

MOST_LISTED = 4  # turns, one by one


def describe(game: Game, mended: Game) -> list[str]:
    """The turns that change, then the totals, the openings, what is struck out and how the game now stands."""
    pairs = [(old, new) for new in mended.state.players for old in game.state.players if old.number == new.number]
    struck = {(turn.player, turn.round) for turn in mended.mended_turns if turn.refusal}
    turns = [text for old, new in pairs for text in _turns(old, new, struck)]
    if len(turns) > MOST_LISTED:
        turns = [_("{count} turns on the sheet change.", count=len(turns))]
    totals = [
        _("{name} now has {new} in all, not {old}.", name=new.name, old=number(old.total), new=number(new.total))
        for old, new in pairs
        if old.total != new.total
    ]
    openings = [text for old, new in pairs if game.rules.opening for text in _opening(old, new)]
    known = set(struck_out(game))
    if newly := [text for text in struck_out(mended) if text not in known]:
        newly = [*shortened(newly), _("What is struck out is kept, and counts again if the sheet allows it.")]
    return [*turns, *totals, *openings, *newly, *_standing(game, mended)]


def struck_out(game: Game) -> list[str]:
    """All that was said and does not count, each with the reason."""
    found = []
    for turn in game.mended_turns:
        if turn.refusal:
            found.append(f"{_struck_turn(game, turn)} {explain(turn.refusal)}")
        for (move, *_said), reason in turn.left_out:
            if isinstance(move, Throw):
                found.append(f"{_('The throw {throw} is struck out.', throw=spelt(move.dice))} {explain(reason)}")
            elif isinstance(move, TableMove):
                found.append(f"{_('Struck out: {what}.', what=table_move_text(move))} {explain(reason)}")
    return found


def shortened(struck: list[str]) -> list[str]:
    if len(struck) <= MOST_LISTED:
        return struck
    return [*struck[: MOST_LISTED - 1], _("{count} more are struck out.", count=len(struck) - MOST_LISTED + 1)]


def _struck_turn(game: Game, turn: SheetTurn) -> str:
    if turn.player is None:
        return _("A turn of {old} is struck out.", old=number(turn.points))
    name = game.state.numbered(turn.player).name
    if turn.points:
        return _("{name}, round {round}: {old} is struck out.", name=name, round=turn.round, old=number(turn.points))
    return _("{name}, round {round}: the turn is struck out.", name=name, round=turn.round)


def _turns(old: Player, new: Player, struck: set[tuple[int | None, int]]) -> Iterator[str]:
    for at, was, now in changed_turns(old, new):
        where = {"name": new.name, "round": at}
        if (new.number, at) in struck:
            continue
        if now is None:
            yield _("{name}, round {round}: the turn is taken off the sheet.", **where)
        elif now.outcome == "skip":
            yield _("{name}, round {round}: skipped.", **where)
        elif was is None or was.outcome == "skip":
            yield _("{name}, round {round}: {new}.", **where, new=number(now.points))
        elif was.points != now.points:
            yield _("{name}, round {round}: {new}, not {old}.", **where, old=number(was.points), new=number(now.points))


def _opening(old: Player, new: Player) -> Iterator[str]:
    was, now = (next((entry.round for entry in p.entries if entry.outcome == "bank"), None) for p in (old, new))
    if now and now != was:
        yield _("{name} now opens in round {round}.", name=new.name, round=now)
    elif was and not now:
        yield _("{name} has no longer opened.", name=new.name)


def _standing(game: Game, mended: Game) -> Iterator[str]:
    before, after = game.state, mended.state
    if after.over:
        if not before.over or mended.winners != game.winners:
            yield _("The game is now won by {name}.", name=", ".join(mended.players[at - 1] for at in mended.winners))
        return
    if before.over:
        yield _("The game is no longer over.")
    elif after.last_round != before.last_round:
        yield _("This is now the last round.") if after.last_round else _("This is no longer the last round.")
    if before.queue[:1] != after.queue[:1]:
        yield _("It is now {name}'s turn.", name=after.player.name)
    if before.hand.points != after.hand.points:
        yield _("The turn in play now has {new} set aside.", new=number(after.hand.points))
