"""The two commands that open a window."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from app.capture.names import PHONE
from app.cli.main import Mistake
from app.cli.signals import leave, on_stop
from app.play.launch import Launch
from app.play.runtime import Runtime
from app.storage.files import load_rules
from scorer.notation.lines import read_players
from vision.errors import BadSource
from vision.sources.names import names_a_file
from vision.sources.video_file import VideoFile

if TYPE_CHECKING:
    from app.web.server import PhoneServer


def play(options: Namespace) -> None:
    _open(launch_of(options))


def launch_of(options: Namespace) -> Launch:
    players = None if options.players is None else read_players(options.players)
    rules = load_rules(options.rules) if options.rules else None
    if options.camera and options.camera != PHONE and names_a_file(options.camera):
        try:
            VideoFile(Path(options.camera)).close()
        except BadSource as error:
            raise Mistake(error) from error
    return Launch(options.camera, players, rules, options.listen, rotate=options.rotate, model=options.model)


def demo(options: Namespace) -> None:
    _open(Launch(demo=True))


def serve_phones(runtime: Runtime, listen: tuple[str, int] | None) -> PhoneServer:
    from app.web.server import PhoneServer  # a game without phones needs none of its libraries

    return PhoneServer(runtime, listen)


def _open(launch: Launch) -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Mistake("there is no screen to open a window on; 'titusen --help' lists the commands that need none")
    from app.window import has_window

    if not has_window():
        raise Mistake(
            "no window could be opened. It needs a screen and OpenGL 2; on Debian or Ubuntu: sudo apt install libgl1 "
            "libgl1-mesa-dri"
        )
    from app.window.application import TitusenApp

    with on_stop(leave):  # the runtime rescues an unsaved game on the way out
        TitusenApp(launch, serve_phones).run()
