"""Films a written game, with a hand that keeps, gathers and throws. Needs `ffmpeg` on the path.

Only drawn surfaces are used, so a film holds nothing from other people's photos.
"""

from __future__ import annotations

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.training.render.raycast import BOX, PLAIN, THING
from models.training.render.scene import Lighting, Viewpoint, draw, lay_table
from models.training.render.surfaces import Image, wood
from models.training.render.things import Floats, Thing, hsv, placed, random_die, turn

RATE = 20  # frames a second
AWAY = np.array([6.0, -26.0])  # where the hand waits, out of view
Shot = list[Thing]


def _hand(at: Floats) -> Shot:
    """Fingertips at `at`, and the arm toward the camera."""
    parts = [((x, -1.6 - abs(x) * 0.3, 2.9), (0.62, 2.6, 0.6)) for x in (-1.9, -0.65, 0.65, 1.9)]
    parts += [((0, -5.6, 3.2), (2.6, 2.8, 0.9)), ((-3.2, -5, 2.8), (0.7, 2, 0.65)), ((0, -15, 3.6), (1.9, 8, 1.3))]
    things = []
    for (x, y, z), half in parts:
        part = np.zeros((), THING)
        part["shape"], part["half"], part["edge"], part["ball"] = BOX, half, min(half) * 0.98, np.linalg.norm(half)
        part["position"], part["rotation"] = (at[0] + x, at[1] + y, z), np.eye(3)
        part["colour"], part["gloss"], part["shine"] = hsv(0.05, 0.38, 0.88), 0.1, 10
        things.append(part)
    return things


def _eased(seconds: float) -> Floats:
    share = np.linspace(0, 1, round(seconds * RATE) + 1)[1:]
    return share * share * (3 - 2 * share)


class _Table:
    def __init__(self, rng: Generator, make: Thing, habit: str) -> None:
        self.rng, self.make, self.habit = rng, make, habit
        self.thrown: list[tuple[int, Thing]] = []
        self.kept: Shot = []
        self.hand = AWAY

    def shot(self) -> Shot:
        return [die.copy() for die in (*self.kept, *(die for _, die in self.thrown))]

    def reach(self, to: Floats, seconds: float, pushing: Thing | None = None) -> Iterator[Shot]:
        start = self.hand
        for share in _eased(seconds):
            self.hand = start + (to - start) * share
            if pushing is not None:
                pushing["position"][:2] = self.hand
            yield self.shot() + _hand(self.hand - (0, 1.6))

    def throw(self, values: list[int]) -> Iterator[Shot]:
        rng = self.rng
        while len(self.thrown) < len(values):
            die = placed(
                self.make, rng.uniform(-5, 9), rng.uniform(-4.5, 5), rng.uniform(0, 6.3), values[len(self.thrown)]
            )
            if all(np.linalg.norm(die["position"] - other["position"]) > 3.4 for other in self.shot()):
                self.thrown.append((values[len(self.thrown)], die))
        flights = [(rng.uniform(0.6, 0.95), rng.uniform(12, 18), rng.normal(0, 3)) for _ in values]
        for frame in range(RATE):
            shot = self.shot()
            for die, (seconds, turns, sideways) in zip(shot[len(self.kept) :], flights, strict=True):
                left = max(1 - frame / RATE / seconds, 0) ** 1.6
                way = np.array([6 + sideways, -20, 0])
                die["rotation"] = turn(np.cross((0, 0, 1), way) / 20 * turns * left) @ die["rotation"]
                die["position"] += way * left + (0, 0, abs(np.sin(turns * left * 2)) * (0.4 + 2 * left))
            yield shot
        yield from [self.shot()] * round(RATE * 2.2)

    def keep(self, values: list[int]) -> Iterator[Shot]:
        for value in values:
            _, die = self.thrown.pop([shown for shown, _ in self.thrown].index(value))
            self.kept.append(die)
            if self.habit != "leave":
                yield from self.reach(die["position"][:2].copy(), 0.35)
            if self.habit == "slide":
                row, column = divmod(len(self.kept) - 1, 2)
                yield from self.reach(np.array([-12.5 + 3 * column, 4 - 3.4 * row]), 0.4, die)
            elif self.habit == "remove":
                self.kept.pop()

    def gather(self, everything: bool) -> Iterator[Shot]:
        if everything:
            self.thrown, self.kept = self.thrown + [(0, die) for die in self.kept], []
        self.thrown.sort(key=lambda pair: pair[1]["position"][0])
        while self.thrown:
            yield from self.reach(
                self.thrown[0][1]["position"][:2] + np.array([0, 3]), 0.3 if self.hand is AWAY else 0.15
            )
            self.thrown.pop(0)
        yield from self.reach(AWAY, 0.35)
        self.hand = AWAY
        yield from [self.shot()] * (RATE // 3)


def _shots(written: str, table: _Table) -> Iterator[Shot]:
    moves = [line.partition("#")[0].split() for line in written.splitlines()]
    keep: list[int] = []
    yield from [table.shot()] * RATE
    for word, *rest in filter(None, moves):
        if word == "keep":
            keep = list(map(int, rest))
        elif word == "throw":
            # Nobody sets keepers aside when all six are about to be picked up.
            yield from table.keep(keep if len(rest) < 6 else [])
            if table.thrown:
                yield from table.gather(everything=len(rest) == 6)
            yield from table.throw(list(map(int, rest)))
            keep = []


def frames(
    written: str, size: tuple[int, int], elevation: float, seed: int, habit: str, shake: float
) -> Iterator[Image]:
    rng = np.random.default_rng(seed)
    make, surface, lighting = random_die(rng), wood(rng, knots=5), Lighting.random(rng)
    make["pattern"], make["clear"] = PLAIN, 0
    camera = Viewpoint.aimed(size, elevation, 55, size[0] / 17)
    margin = round(4 * shake)
    table = lay_table(camera, surface, 6, 0.1, np.array([192.0, 192.0]))
    last, image = None, table
    for index, shot in enumerate(_shots(written, _Table(rng, make, habit))):
        if shot is not last:
            last, image = shot, draw(camera, lighting, table, shot).image if shot else table
        sway = np.sin(np.array([0.09, 0.13]) * index) * 3 + np.sin(np.array([0.7, 0.57]) * index)
        x, y = (margin + sway * shake).round().astype(int).clip(0, 2 * margin)
        yield image[y : y + size[1] - 2 * margin, x : x + size[0] - 2 * margin]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a written game; the film is saved beside it")
    parser.add_argument("--width", type=int, default=640)
    parser.add_argument("--elevation", type=float, default=55, help="degrees above the table")
    parser.add_argument("--seed", type=int, default=0, help="picks the dice, the table and the light")
    parser.add_argument(
        "--habit", choices=["slide", "leave", "remove"], default="slide", help="what happens to keepers"
    )
    parser.add_argument("--shake", type=float, default=0, help="above 0, the camera is hand-held")
    options = parser.parse_args()
    size = options.width, options.width * 9 // 32 * 2
    film = frames(options.game.read_text("utf-8"), size, options.elevation, options.seed, options.habit, options.shake)
    height, width = next(film).shape[:2]
    source = f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r {RATE} -i -"
    command = f"ffmpeg -y -loglevel error {source} -pix_fmt yuv420p -preset veryfast -crf 27".split()
    with subprocess.Popen([*command, options.game.with_suffix(".mp4")], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for image in film:
            encoder.stdin.write(image.tobytes())
    raise SystemExit(encoder.returncode)


if __name__ == "__main__":
    main()
