"""What has just happened, for sound, voice and animation."""

from __future__ import annotations

from dataclasses import dataclass, field

from scorer.keeps import Dice


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: str = field(init=False)  # the class's name, for JSON
    serial: int = 0  # counts up
    banner: str = ""  # to show briefly; empty if it is no moment
    speech: str = ""  # for the caller
    tone: str = "gain"  # the name of the banner's colour in the theme

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", type(self).__name__)


@dataclass(frozen=True)
class GameBegan(Event):
    player: str  # who starts


@dataclass(frozen=True)
class Thrown(Event):
    player: str
    dice: Dice
    points: int  # the turn's, with the highest keep


@dataclass(frozen=True)
class HotDice(Event):
    player: str


@dataclass(frozen=True)
class Banked(Event):
    player: str
    points: int
    total: int


@dataclass(frozen=True)
class Busted(Event):
    player: str
    lost: int


@dataclass(frozen=True)
class Opened(Event):
    player: str


@dataclass(frozen=True)
class TookLead(Event):
    player: str


@dataclass(frozen=True)
class LastRound(Event):
    total: int  # to beat


@dataclass(frozen=True)
class TurnBegan(Event):
    player: str


@dataclass(frozen=True)
class Won(Event):
    players: tuple[str, ...]


@dataclass(frozen=True)
class Asked(Event):
    question: int


@dataclass(frozen=True)
class Revised(Event):
    """Later evidence has changed a turn that was already written."""


@dataclass(frozen=True)
class TableChanged(Event):
    """Someone has joined, left or moved, or the target is another."""


@dataclass(frozen=True)
class Mended(Event):
    pass


@dataclass(frozen=True)
class Undone(Event):
    pass


@dataclass(frozen=True)
class Redone(Event):
    pass
