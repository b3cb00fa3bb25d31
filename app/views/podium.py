"""How a finished game went."""

from __future__ import annotations

from app.views.view import Feat, Place, Podium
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

    ranked = sorted(players, key=rank)
    places = [
        Place(1 + sum(rank(other) < rank(p) for other in players), p.number, p.name, p.total, _line(p, rounds))
        for p in ranked
    ]
    turns = [(player.name, entry) for player in players for entry in player.entries]
    banks = [Feat(name, entry.round, entry.points) for name, entry in turns]
    busts = [Feat(name, entry.round, lost_in(game, entry)) for name, entry in turns if entry.outcome == "bust"]
    return Podium(tuple(places), _greatest(banks), _greatest(busts), game.state.ended_early)


def _greatest(feats: list[Feat]) -> Feat | None:
    return max((feat for feat in feats if feat.points > 0), key=lambda feat: (feat.points, -feat.round), default=None)


def _line(player: Player, rounds: int) -> tuple[int, ...]:
    totals, line = {entry.round: entry.total for entry in player.entries}, [player.handicap]
    for number in range(1, rounds + 1):
        line.append(totals.get(number, line[-1]))
    return tuple(line)
