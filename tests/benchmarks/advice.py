"""How long advice and win tables take: python -m tests.benchmarks.advice [PRESET_OR_FILE...]"""

import random
import sys
import time

import numpy as np

from app.storage import win_tables
from app.storage.files import load_rules
from scorer import Rules, advise
from scorer.advice.position import Position, Standing
from scorer.advice.table import build_table
from tests.support import roll


def advice():
    """Every position is new, so each includes solving its turn."""
    rng, table = random.Random(0), win_tables.load(Rules())
    for players in (2, 6, 12):
        times = []
        for _ in range(201):
            standings = [Standing(50 * rng.randint(20, 199)) for _ in range(players)]
            position, began = Position.at_table(standings, rng.randint(1, players)), time.perf_counter()
            advise((1, *roll(rng, 5)), position, table)
            times.append(1000 * (time.perf_counter() - began))
        print(
            f"{players:2} players: median {np.median(times):.1f} ms, "
            f"longest {max(times[1:]):.1f} ms, first {times[0]:.0f} ms"
        )


if __name__ == "__main__":
    advice()
    for name in sys.argv[1:]:
        began, used = time.perf_counter(), time.process_time()
        build_table(load_rules(name))
        print(f"table for {name}: {time.perf_counter() - began:.0f} s ({time.process_time() - used:.0f} s busy)")
