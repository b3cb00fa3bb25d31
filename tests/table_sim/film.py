"""python -m tests.table_sim.film --seed N --out X.mp4: writes the film, and its truth as X.json.

With --out X.gz it writes a sketch: what the frame gate would make of the film.
"""

import gzip
import itertools
import json
import pickle
from contextlib import suppress
from dataclasses import asdict

import cv2

from tests.table_sim.optics import sensor
from tests.table_sim.optics.camera import Camera
from tests.table_sim.optics.render import Painter
from tests.table_sim.optics.sketch import Sketcher
from tests.table_sim.options import Options, parse
from tests.table_sim.play import world
from tests.table_sim.play.game import Game
from tests.table_sim.play.stage import NoThrowFits


def played(options: Options) -> Game:
    """With other seats and other throws, until the game fits on the table."""
    camera = Camera(options)
    for attempt in itertools.count():
        with suppress(NoThrowFits):
            game = Game(world.build(options, camera.xml()), camera, options, attempt)
            game.play()
            return game
    raise AssertionError


def film(game: Game) -> None:
    options, size = game.options, game.camera.size
    painter = Painter(game.stage.model, game.camera, game.hands, options)
    sensor.encode(sensor.expose(painter.frames(game.stage.moments), size, options), size, options)
    painter.gl.free()


def make(options: Options) -> None:
    cv2.setNumThreads(1)
    game = played(options)
    if options.out.suffix == ".gz":
        options.out.write_bytes(gzip.compress(pickle.dumps(list(Sketcher(game).glances())), 1))
    else:
        film(game)
    truth = {"options": asdict(options), **game.truth()}
    options.out.with_suffix(".json").write_text(json.dumps(truth, default=lambda path: path.name) + "\n")


if __name__ == "__main__":
    make(parse())
