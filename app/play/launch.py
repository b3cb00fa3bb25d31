"""What the command line asks for, and the game and camera that a start opens on."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from app.capture.cameras import list_cameras
from app.capture.frame_loop import open_named
from app.play.commands import Rotate, UseCamera, UseModel
from app.play.runtime import Runtime
from app.storage import folders
from app.storage.files import read_text
from app.storage.settings import Settings
from app.storage.store import Slot, Store, StoreError
from app.text import language
from app.text.language import _, explain
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.games import read_game
from scorer.rules import Rules
from vision.detect.backends import spare_opencv_threads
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
    demo_if_no_camera: bool = False
    rotate: int | None = None
    model: str | None = None


def start(
    launch: Launch,
    open_source: Callable[[str], Source] = open_named,
    system_language: Callable[[], str] = language.system_language,
) -> Runtime:
    """Turns on only a camera that the player has chosen, now or earlier."""
    spare_opencv_threads()
    settings = Settings.load(Store(folders.data()))
    if launch.demo:
        return _demo(settings, system_language)
    runtime = Runtime(settings, open_source=open_source, system_language=system_language)
    runtime.asked_rules = launch.rules
    if found := first_game(launch, settings):
        runtime.open_game(*found)
    elif launch.demo_if_no_camera and launch.camera is None and not settings.first_choice and not list_cameras():
        runtime.close()
        return _demo(settings, system_language)
    if launch.rotate is not None:
        runtime.apply(Rotate(launch.rotate, remember=False))
    try:
        runtime.apply(UseModel(settings.model if launch.model is None else launch.model, remember=False))
    except ScorerError as error:
        runtime.notify(f"{explain(error)} {_('The usual reader is used instead.')}")
    chosen = settings.camera if settings.first_choice in ("phone", "webcam") else ""
    runtime.apply(UseCamera(chosen if launch.camera is None else launch.camera, remember=False))
    return runtime


def is_demo(runtime: Runtime) -> bool:
    return runtime.view().camera.source == str(DEMO_FILM)


def first_game(launch: Launch, settings: Settings) -> tuple[Game, Slot | None] | None:
    """The last game, finished or not, unless other players or rules are asked for."""
    last = None
    try:
        last = settings.store.last_played()
    except StoreError as error:
        settings.store.notices.append(str(error))
    if last and launch.players is None and launch.rules is None:
        return last
    players = launch.players or (tuple(last[0].players) if last else None)
    if last and not last[0].state.over:
        game = last[0]
        # The same command must resume the game, though someone has joined or been renamed since.
        if players in (tuple(game.players), game.first_players) and launch.rules in (
            None,
            game.rules,
            game.first_rules,
        ):
            return last
    return (Game.start(players, launch.rules or settings.usual_rules()), None) if players else None


def _demo(settings: Settings, system_language: Callable[[], str]) -> Runtime:
    """In a store of its own, so that the film is not among the family's games."""
    folder = tempfile.TemporaryDirectory(prefix="titusen-demo-", ignore_cleanup_errors=True)
    own = replace(settings, store=Store(Path(folder.name)), following=True, rotation=0)
    runtime = Runtime(own, system_language=system_language)
    runtime.on_close.enter_context(folder)
    runtime.open_game(read_game(read_text(DEMO_GAME)).before(0))
    runtime.apply(UseCamera(str(DEMO_FILM), remember=False))
    return runtime
