"""What the history shows of a game, and of a player over many games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from scorer.game import Game


@dataclass(frozen=True)
class Record:
    name: str
    games: int = 0  # finished ones
    wins: int = 0
    points: int = 0
    turns: int = 0
    busts: int = 0
    best_turn: int = 0

    @property
    def average_turn(self) -> float:
        return self.points / max(self.turns, 1)

    @property
    def bust_rate(self) -> float:
        return self.busts / max(self.turns, 1)


def records_of(game: Game) -> list[Record]:
    records = []
    for seat, player in enumerate(game.state.players, start=1):
        played = [entry for entry in player.entries if entry.outcome != "skip"]
        busts = sum(entry.outcome == "bust" for entry in played)
        best = max([0, *(entry.points for entry in played)])
        records.append(
            Record(player.name, int(game.state.over), int(seat in game.winners), player.total, len(played), busts, best)
        )
    return records


def careers(records: Iterable[Record]) -> list[Record]:
    """One record for each name, in the order first met."""
    found: dict[str, Record] = {}
    for new in records:
        old = found.get(new.name.casefold(), Record(new.name))
        found[new.name.casefold()] = Record(
            old.name,
            old.games + new.games,
            old.wins + new.wins,
            old.points + new.points,
            old.turns + new.turns,
            old.busts + new.busts,
            max(old.best_turn, new.best_turn),
        )
    return list(found.values())
