"""What the history shows of a game, and of a family over many games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from scorer.game import Game

_early_wins = attrgetter("early_wins")
_result = attrgetter("name", "wins")


class Record(NamedTuple):
    """One player, in one game or over many."""

    name: str
    games: int = 0  # finished ones
    wins: int = 0
    points: int = 0
    turns: int = 0
    busts: int = 0
    best_turn: int = 0
    handicap: int = 0  # the part of the points that no turn gave
    early_wins: int = 0  # those of the wins that came in games ended early

    @property
    def average_turn(self) -> float:
        return (self.points - self.handicap) / max(self.turns, 1)

    @property
    def bust_rate(self) -> float:
        return self.busts / max(self.turns, 1)


class Listing(NamedTuple):
    """A saved game, as far as it is known without playing it through."""

    id: str
    changed: float
    played: float  # when its first turn was written, which no later change moves
    finished: bool
    records: list[Record]  # in seat order; none if the game cannot be read

    @property
    def ended_early(self) -> bool:
        return any(map(_early_wins, self.records))


@dataclass(frozen=True)
class HeadToHead:
    """The finished games that two players both sat in, and how many of them each won."""

    names: tuple[str, str]
    games: int
    wins: tuple[int, int]


@dataclass(frozen=True)
class BestTurn:
    name: str
    points: int
    game: Listing


@dataclass(frozen=True)
class Family:
    players: list[Record]  # the most wins first
    head_to_head: list[HeadToHead]  # the most games first
    best_turn: BestTurn | None  # whoever made it first holds it
    finished: int
    ended_early: int  # of the finished


def records_of(game: Game) -> list[Record]:
    records, winners, early = [], game.winners, game.state.ended_early
    for seat, player in enumerate(game.state.players, start=1):
        points = [entry.points for entry in player.entries]
        outcomes = [entry.outcome for entry in player.entries]
        won = seat in winners
        records.append(
            Record(
                player.name,
                games=int(game.state.over),
                wins=int(won),
                points=player.total,
                turns=len(outcomes) - outcomes.count("skip"),
                busts=outcomes.count("bust"),
                best_turn=max([0, *points]),
                handicap=player.handicap,
                early_wins=int(won and early),
            )
        )
    return records


def careers(records: Iterable[Record]) -> list[Record]:
    """One record for each name, in the order first met."""
    by_name = defaultdict(list)
    for record in records:
        by_name[record.name.casefold()].append(record)
    return [_career(own) for own in by_name.values()]


def _career(records: list[Record]) -> Record:
    names, *columns = zip(*records, strict=True)
    combine = (max if field == "best_turn" else sum for field in Record._fields[1:])
    return Record(names[0], *(how(column) for how, column in zip(combine, columns, strict=True)))


def family(listings: Sequence[Listing]) -> Family:
    """The records over these games. Practice alone is no game won."""
    players = careers(
        record if len(listing.records) > 1 else record._replace(games=0, wins=0, early_wins=0)
        for listing in listings
        for record in listing.records
    )
    finished = [listing for listing in listings if listing.finished]
    return Family(
        sorted(players, key=lambda record: (-record.wins, -record.games)),
        _head_to_head(finished, {player.name.casefold(): player.name for player in players}),
        _best_turn(listings, max((player.best_turn for player in players), default=0)),
        len(finished),
        sum(listing.ended_early for listing in finished),
    )


def _best_turn(listings: Sequence[Listing], points: int) -> BestTurn | None:
    for listing in sorted(listings, key=attrgetter("played")):
        for record in listing.records:
            if record.best_turn == points > 0:
                return BestTurn(record.name, points, listing)
    return None


def _head_to_head(finished: list[Listing], names: dict[str, str]) -> list[HeadToHead]:
    # The same people play again and again, so there are far fewer results than games.
    results = Counter(tuple(map(_result, listing.records)) for listing in finished)
    games: Counter[tuple[str, str]] = Counter()
    wins: Counter[tuple[str, str]] = Counter()
    for result, times in results.items():
        for (one, one_won), (other, other_won) in combinations(sorted((n.casefold(), won) for n, won in result), 2):
            games[one, other] += times
            wins[one, other] += times * one_won
            wins[other, one] += times * other_won
    return [
        HeadToHead((names[one], names[other]), count, (wins[one, other], wins[other, one]))
        for (one, other), count in games.most_common()
    ]
