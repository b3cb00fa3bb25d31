"""The events that each change in the log stands for."""

from __future__ import annotations

from collections.abc import Iterator

from app.play.log import Act, Made, Remark, turns_since
from app.text.language import _, joined, number, phrase
from app.views import events, wording
from app.views.mending.changes import lines_text, table_news
from app.views.mending.effects import describe
from app.views.podium import at_stake, lost_in
from scorer.game import Game
from scorer.moves import TableMove, Throw
from scorer.state import Entry, Player, State

MOST_TOLD = 2  # sentences about a mend


def began(game: Game) -> events.Event:
    name = game.state.player.name
    text = _("{name} starts.", name=name)
    return events.GameBegan(name, banner=text, speech=text, tone="turn")


def resumed(game: Game) -> events.Event:
    text = _("Back to the game of {names}.", names=wording.listed(game.players))
    return events.TableChanged(banner=text, speech=text, tone="ivory")


def won(game: Game) -> events.Event:
    text = wording.winners_line(game)
    return events.Won(tuple(game.players[seat - 1] for seat in game.winners), banner=text, speech=text)


def of_change(made: Made) -> Iterator[events.Event]:
    change = made.change
    if change.act is Act.UNDONE:
        text = _("Taken back: {what}.", what=lines_text(made.start, change.taken_off))
        yield events.Undone(banner=text, speech=text, tone="ivory")
    elif change.act is Act.REDONE:
        text = _("Put back: {what}.", what=lines_text(made.start, change.put_on))
        yield events.Redone(banner=text, speech=text, tone="ivory")
    elif change.act is Act.MENDED:
        text = phrase(lambda: " ".join(describe(made.before, made.after)[:MOST_TOLD]) or _("No total changes."))
        text = joined([_("The sheet is changed."), text])
        yield events.Mended(banner=text, speech=text, tone="ivory")
    else:
        if text := joined(table_news(line) for line in change.put_on if isinstance(line, TableMove)):
            yield events.TableChanged(banner=text, speech=text, tone="ivory")
        if any(mark.remark is Remark.REVISED for mark in change.marked):
            text = _("I have changed an earlier turn.")
            yield events.Revised(banner=text, speech=text, tone="question")
        yield from _played(made, made.turns_ended(), any(isinstance(line, Throw) for line in change.put_on))


def of_fixed_die(made: Made) -> Iterator[events.Event]:
    """The throw is called as it now reads."""
    busted = made.before.state.hand.throw and not made.after.state.hand.throw
    return _played(made, turns_since(made.after, len(made.after.moves) - 1) if busted else [], thrown=True)


def _played(made: Made, ended: list[tuple[Player, Entry]], thrown: bool) -> Iterator[events.Event]:
    after, old, new = made.after, made.before.state, made.after.state
    for player, entry in ended:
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
        yield events.LastRound(total, banner=text, speech=text, tone="turn")
    if ended or new.queue[:1] != old.queue[:1]:
        yield events.TurnBegan(new.player.name, speech=joined([_("{name} to throw", name=new.player.name), "."], ""))
    if new.hand.throw and thrown:
        yield from _thrown(after)


def _turn_ended(game: Game, player: Player, entry: Entry, old: State) -> Iterator[events.Event]:
    name = player.name
    if entry.outcome == "bank":
        text = _("{name} banks {points}, and has {total}.", name=name, points=entry.points, total=entry.total)
        yield events.Banked(name, entry.points, entry.total, speech=text)
        if any(other.number == player.number and not other.opened for other in old.players):
            text = _("{name} has opened!", name=name)
            yield events.Opened(name, banner=text, speech=text)
    elif entry.outcome == "penalty":
        text = wording.penalty_line(game, name, entry)
        yield events.Busted(name, -entry.points, banner=text, speech=text, tone="loss")
    elif entry.outcome not in ("skip", "win"):
        lost = lost_in(game, entry)
        text = wording.bust_line(game, name, lost, entry)
        yield events.Busted(name, lost, banner=text, speech=text, tone="loss")


def _thrown(game: Game) -> Iterator[events.Event]:
    hand, name = game.state.hand, game.state.player.name
    points = at_stake(hand, game.rules)
    yield events.Thrown(name, hand.throw, points, speech=f"{points}.")
    if hand.throw in game.state.keeps:
        yield events.HotDice(name, banner=_("Hot dice!"), speech=_("Hot dice!"))


def _leader(state: State) -> Player | None:
    top = max(player.total for player in state.active)
    leaders = [player for player in state.active if player.total == top]
    return leaders[0] if len(leaders) == 1 else None


def _contested(old: State, leader: Player) -> bool:
    """The first to open has passed nobody."""
    return any(player.total > 0 for player in old.active if player.number != leader.number)
