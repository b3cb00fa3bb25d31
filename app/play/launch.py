"""What the command line asks for, and the game and camera that a start opens on."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from app.play.commands import Rotate, UseCamera, UseModel
from app.play.jobs import Jobs
from app.play.runtime import Runtime
from app.storage import folders
from app.storage.files import read_text
from app.storage.settings import Settings
from app.storage.store import Slot, Store, StoreError
from app.text import language
from app.text.language import _, explain, joined
from app.views import wording
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.games import read_game
from scorer.rules import Rules

if TYPE_CHECKING:
    from vision.sources.frames import Source

DEMO_FILM = folders.BUNDLED / "demo.mp4"
DEMO_GAME = folders.BUNDLED / "demo.txt"  # what the film was rendered from; the app takes only its players and rules


@dataclass(frozen=True)
class Launch:
    camera: str | None = None
    players: tuple[str, ...] | None = None
    rules: Rules | None = None
    listen: tuple[str, int] | None = None
    demo: bool = False
    rotate: int | None = None
    model: str | None = None


def start(
    launch: Launch,
    open_source: Callable[[str], Source] | None = None,
    system_language: Callable[[], str] = language.system_language,
    jobs: Jobs | None = None,
) -> Runtime:
    """Turns on only a camera that the player has chosen, now or earlier."""
    settings = Settings.load(Store(folders.data()))
    if launch.demo:
        return _demo(settings, system_language)
    runtime = Runtime(settings, open_source=open_source, system_language=system_language, jobs=jobs)
    runtime.asked_rules = launch.rules
    if found := first_game(launch, settings):
        runtime.open_game(*found)
    if launch.rotate is not None:
        runtime.apply(Rotate(launch.rotate, remember=False))
    try:
        runtime.apply(UseModel(settings.model if launch.model is None else launch.model, remember=False))
    except ScorerError as error:
        runtime.notify(joined([explain(error), _("The usual reader is used instead.")]))
    chosen = settings.camera if settings.first_choice in ("phone", "webcam") else ""
    runtime.apply(UseCamera(chosen if launch.camera is None else launch.camera, remember=False))
    return runtime


def is_demo(runtime: Runtime) -> bool:
    return runtime.view().camera.source == str(DEMO_FILM)


def first_game(launch: Launch, settings: Settings) -> tuple[Game, Slot | None] | None:
    """The last game, finished or not. With players or rules asked for, their unfinished game, or else a new one."""
    store, last = settings.store, None
    try:
        last = store.last_played()
    except StoreError as error:
        store.notices.append(str(error))
    if launch.players is None and launch.rules is None:
        return last
    if not (players := launch.players or (tuple(last[0].players) if last else None)):
        return None
    found = _unfinished(store, players, launch.rules, last)
    game, slot = found or (Game.start(players, launch.rules or settings.usual_rules()), None)
    if last and last[1] != slot and (notice := wording.set_aside(last[0], game)):
        store.notices.append(notice)
    if found and not (last and last[1] == slot) and game.line_count:
        store.notices.append(_("The unfinished game of {names} goes on.", names=wording.listed(game.players)))
    return game, slot


def _unfinished(
    store: Store, players: tuple[str, ...], rules: Rules | None, last: tuple[Game, Slot] | None
) -> tuple[Game, Slot] | None:
    """The same command must find its game, though the seats were drawn or someone has joined or been renamed."""

    def are_theirs(*tables: Iterable[str]) -> bool:
        return {name.casefold() for name in players} in ({name.casefold() for name in table} for table in tables)

    def is_asked_for(game: Game) -> bool:
        active = [player.name for player in game.state.active]
        same_rules = rules in (None, game.rules, game.first_rules)
        return not game.state.over and same_rules and are_theirs(game.players, game.first_players, active)

    if last and is_asked_for(last[0]):
        return last
    with suppress(StoreError):  # which `last_played` has reported
        for each in store.unfinished():
            with suppress(StoreError):
                if are_theirs(each.players, each.first_players) and is_asked_for((found := store.load(each.id))[0]):
                    return found
    return None


def _demo(settings: Settings, system_language: Callable[[], str]) -> Runtime:
    """In a store of its own, so that the film is not among the family's games."""
    folder = tempfile.TemporaryDirectory(prefix="titusen-demo-", ignore_cleanup_errors=True)
    own = replace(settings, store=Store(Path(folder.name)), following=True, rotation=0)
    runtime = Runtime(own, system_language=system_language)
    runtime.on_close.enter_context(folder)
    runtime.open_game(read_game(read_text(DEMO_GAME)).before(0))
    runtime.apply(UseCamera(str(DEMO_FILM), remember=False))
    return runtime
