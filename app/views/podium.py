"""How a finished game went."""

from __future__ import annotations

from collections.abc import Callable

from app.text.language import _, number
from app.views.sheet import colour_of
from app.views.view import Feat, Graph, Place, Podium, Trace
from scorer.game import Game
from scorer.keeps import legal_keeps
from scorer.rules import Rules
from scorer.state import Entry, Hand, Player


def at_stake(hand: Hand, rules: Rules) -> int:
    """The turn's points, with the highest keep of a throw that waits."""
    return hand.points + (max(legal_keeps(hand.throw, rules, hand.extendable).values()) if hand.throw else 0)


def lost_in(game: Game, entry: Entry) -> int:
    """What a bust cost, with any penalty."""
    then = game.before(entry.moves.stop - 1)
    return at_stake(then.state.hand, then.rules) - entry.points


def podium(game: Game) -> Podium:
    players, winners = game.state.players, {game.state.players[seat - 1].number for seat in game.winners}
    rounds = max(player.rounds_played for player in players)

    def rank(player: Player) -> tuple[bool, bool, int]:
        return player.number not in winners, player.retired, -player.total

    ranked = [(1 + sum(rank(other) < rank(p) for other in players), p) for p in sorted(players, key=rank)]
    places = tuple(Place(place, _place_text(place), p.name, p.total, colour_of(p)) for place, p in ranked)
    turns = [(player.name, entry) for player in players for entry in player.entries]
    banks = [(entry.points, entry.round, name) for name, entry in turns]
    busts = [(lost_in(game, entry), entry.round, name) for name, entry in turns if entry.outcome == "bust"]
    feats = (*_greatest(_("Best turn"), banks, "gain"), *_greatest(_("Worst bust"), busts, "loss"))
    traces = tuple(Trace(player.name, colour_of(player), _line(player, rounds)) for player in players)
    return Podium(places, feats, graph(traces, game.rules.target, _("Totals, round by round")), game.state.ended_early)


def graph(traces: tuple[Trace, ...], top: float, along: str, figure: Callable[[float], str] = number) -> Graph:
    return Graph(traces, tuple((level, figure(level)) for level in (0, top / 2, top)), along)


def _place_text(place: int) -> str:
    medals = {1: _("1st place"), 2: _("2nd place"), 3: _("3rd place")}
    return medals.get(place) or _("Place {place}", place=place)


def _greatest(label: str, turns: list[tuple[int, int, str]], tone: str) -> list[Feat]:
    """Of points, each with its round and its player. Whoever got there first holds it."""
    points, in_round, name = max(turns, key=lambda turn: (turn[0], -turn[1]), default=(0, 0, ""))
    return [Feat(label, points, _("{name}, round {round}", name=name, round=in_round), tone)] if points > 0 else []


def _line(player: Player, rounds: int) -> tuple[int, ...]:
    totals, line = {entry.round: entry.total for entry in player.entries}, [player.handicap]
    for in_round in range(1, rounds + 1):
        line.append(totals.get(in_round, line[-1]))
    return tuple(line)
