"""Who sits where, and the ways that each has."""

from dataclasses import dataclass

import numpy as np

from tests.table_sim.optics.camera import Camera
from tests.table_sim.options import CHOICES, Options
from tests.table_sim.play.hand import Hand
from tests.table_sim.play.space import heading

LOW = 60  # degrees; a camera that is lower stands at the table's edge, where nobody sits


@dataclass(frozen=True)
class Player:
    name: str
    hand: Hand
    other: Hand
    throw: str
    vigour: float  # 1 is a throw right across the picture
    reach: float  # where the dice are let go of, from the middle (0) to the picture's edge (1)
    daring: float  # how many times the usual points it takes for them to bank


def seat_players(options: Options, camera: Camera, rng: np.random.Generator) -> list[Player]:
    count = options.players
    span = 270 if options.elevation < LOW else 360
    first = -45 if options.elevation < LOW else rng.uniform(0, 360)
    angles = [first + span * (seat + rng.uniform(0.25, 0.75)) / count for seat in range(count)]
    if "side_by_side" in options.habits:
        angles[0] = angles[1] - rng.uniform(15, 55)
    players = []
    for seat, angle in enumerate(angles):
        size, apart = rng.uniform(0.72, 1.1), rng.choice([-1, 1]) * rng.uniform(20, 40)
        skin = np.array([0.93, 0.73, 0.62]) * rng.uniform(0.45, 1) ** np.array([1, 1.2, 1.35])
        sleeve = rng.uniform(0.08, 0.8, 3) if rng.random() < 0.7 else skin
        sides = heading(np.radians(angle)), heading(np.radians(angle + apart))
        hands = [Hand(side, camera.reach(side), size, skin, sleeve) for side in sides]
        throw = str(rng.choice(CHOICES["throw"])) if seat == 1 and "own_ways" in options.habits else options.throw
        daring = float(np.exp(rng.normal(0, 1.1 if "temper" in options.habits else 0.3)))
        players.append(Player("ABCD"[seat], *hands, throw, rng.uniform(0.35, 1.1), rng.uniform(0.2, 1.1), daring))
    return players
