"""python -m tests.table_sim.film --seed N --out X.mp4: writes the film, and its truth as X.json."""

import json
from dataclasses import asdict

import cv2

from tests.table_sim import sensor, world
from tests.table_sim.camera import Camera
from tests.table_sim.habits import GameWithHabits
from tests.table_sim.options import parse
from tests.table_sim.render import Painter


def main() -> None:
    cv2.setNumThreads(1)
    options = parse()
    camera = Camera(options)
    model = world.build(options, camera.xml())
    game = GameWithHabits(model, camera, options)
    game.play()
    painter = Painter(model, camera, game.hands, options)
    pictures = sensor.expose(painter.frames(game.stage.moments), camera.size, options)
    sensor.encode(pictures, camera.size, game.stage.time, options)
    painter.gl.free()
    truth = {
        "options": asdict(options),
        "seconds": round(game.stage.time, 2),
        "players": game.players,
        "rules": {"opening": options.opening},
        "turns": game.turns,
        "throws": game.throws,
        "events": game.events,
    }
    options.out.with_suffix(".json").write_text(json.dumps(truth, default=lambda path: path.name) + "\n")


if __name__ == "__main__":
    main()
