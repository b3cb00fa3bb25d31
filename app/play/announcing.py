"""The events that lie between two states of a game."""

from __future__ import annotations

from collections.abc import Iterator

from app.text.language import _, number
from app.views import events, wording
from app.views.podium import at_stake, lost_in
from app.views.sheet import common_start
from scorer.game import Game
from scorer.keeps import legal_keeps
from scorer.moves import Throw
from scorer.state import Entry, Player, State


def began(game: Game) -> events.Event:
    name = game.state.player.name
    text = _("{name} starts.", name=name)
    return events.GameBegan(name, banner=text, speech=text)


def won(game: Game) -> events.Event:
    text = wording.winners_line(game)
    return events.Won(tuple(game.players[seat - 1] for seat in game.winners), banner=text, speech=text)


def between(before: Game, after: Game) -> Iterator[events.Event]:
    """What play has added. The follower may also have changed earlier moves, so it goes by the sheet."""
    old, new = before.state, after.state
    known = {player.number: len(player.entries) for player in old.players}
    if any(_written_differently(player, new) for player in old.players):
        text = _("I have changed an earlier turn.")
        yield events.Revised(banner=text, speech=text)
    ended = [(player, entry) for player in new.players for entry in player.entries[known.get(player.number, 0) :]]
    for player, entry in sorted(ended, key=lambda turn: turn[1].moves.stop):
        yield from _turn_ended(after, player, entry, old)
    leader = _leader(new)
    if ended and leader and leader.number != getattr(_leader(old), "number", None) and _contested(old, leader):
        text = _("{name} takes the lead!", name=leader.name)
        yield events.TookLead(leader.name, banner=text, speech=text)
    if new.over:
        return
    if new.last_round and not old.last_round:
        total = max(player.total for player in new.active)
        text = _("Last round: {total} to beat!", total=number(total))
        yield events.LastRound(total, banner=text, speech=text)
    if ended or new.queue[:1] != old.queue[:1]:
        yield events.TurnBegan(new.player.name, speech=_("{name} to throw", name=new.player.name) + ".")
    fresh = after.moves[common_start(before.moves, after.moves) :]
    if new.hand.throw and any(isinstance(move, Throw) for move in fresh) and (ended or new.hand != old.hand):
        yield from _thrown(after)


def _written_differently(player: Player, new: State) -> bool:
    now = next((other.entries for other in new.players if other.number == player.number), ())
    same = common_start(player.entries, now)
    return [e.points for e in player.entries[same:]] != [e.points for e in now[same : len(player.entries)]]


def _turn_ended(game: Game, player: Player, entry: Entry, old: State) -> Iterator[events.Event]:
    name = player.name
    if entry.outcome == "bank":
        text = _("{name} banks {points}, and has {total}.", name=name, points=entry.points, total=entry.total)
        yield events.Banked(name, entry.points, entry.total, speech=text)
        if any(other.number == player.number and not other.opened for other in old.players):
            text = _("{name} has opened!", name=name)
            yield events.Opened(name, banner=text, speech=text)
    elif entry.outcome != "skip":
        lost = lost_in(game, entry)
        text = wording.bust_line(name, lost, entry.outcome)
        yield events.Busted(name, lost, banner=text, speech=text)


def _thrown(game: Game) -> Iterator[events.Event]:
    hand, name = game.state.hand, game.state.player.name
    points = at_stake(hand, game.rules)
    yield events.Thrown(name, hand.throw, points, speech=f"{points}.")
    if hand.throw in legal_keeps(hand.throw, game.rules):
        yield events.HotDice(name, banner=_("Hot dice!"), speech=_("Hot dice!"))


def _leader(state: State) -> Player | None:
    top = max(player.total for player in state.active)
    leaders = [player for player in state.active if player.total == top]
    return leaders[0] if len(leaders) == 1 else None


def _contested(old: State, leader: Player) -> bool:
    """The first to open has passed nobody."""
    return any(player.total > 0 for player in old.active if player.number != leader.number)
