"""What the command line asks of the window, and the game that it opens on."""

from __future__ import annotations

from dataclasses import dataclass

from app.storage import folders
from app.storage.settings import Settings
from app.storage.store import Slot, StoreError
from scorer.game import Game
from scorer.rules import Rules

DEMO_FILM = folders.BUNDLED / "demo.mp4"
DEMO_GAME = folders.BUNDLED / "demo.txt"  # what the film was rendered from; the app takes only its players and rules


@dataclass(frozen=True)
class Launch:
    camera: str | None = None
    players: tuple[str, ...] | None = None
    rules: Rules | None = None
    listen: tuple[str, int] | None = None
    demo: bool = False
    demo_if_no_camera: bool = False


def first_game(launch: Launch, settings: Settings) -> tuple[Game, Slot | None] | None:
    """The last game, finished or not, unless other players or rules are asked for."""
    last = None
    try:
        last = next((settings.store.load(listing.id) for listing in settings.store.listings(1)), None)
    except StoreError as error:
        settings.store.notices.append(str(error))
    if last and launch.players is None and launch.rules is None:
        return last
    players = launch.players or (tuple(last[0].players) if last else None)
    if last and not last[0].state.over and players == tuple(last[0].players) and launch.rules in (None, last[0].rules):
        return last
    return (Game.start(players, launch.rules or settings.usual_rules()), None) if players else None
