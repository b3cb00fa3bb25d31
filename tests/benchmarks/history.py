"""The history at 10 000 games, and a save at several lengths of game: python -m tests.benchmarks.history"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from app.storage.records import family
from app.storage.store import Store
from scorer import Game, Rules, Throw
from tests.storage.support import write_format_1
from tests.support import play_casually

GAMES = 10_000
NOTE = 30_000  # bytes
NAMES = ["Kari", "Ola", "Åse", "Bjørn", "Per", "Ingrid", "Nils", "Solveig"]


def timed(label, work, times=5):
    processor, clock = [], []
    for _ in range(times):
        began = time.process_time(), time.perf_counter()
        work()
        processor.append(time.process_time() - began[0])
        clock.append(time.perf_counter() - began[1])
    print(f"{label:<48}{1000 * statistics.median(processor):9.1f}{1000 * statistics.median(clock):9.1f}")


def history(folder):
    rng = random.Random(0)
    games = [list(play_casually(Game.start(rng.sample(NAMES, 4)), rng))[-1] for _ in range(20)]
    write_format_1(folder, games * (GAMES // len(games)))
    store = Store(folder)
    print(f"{GAMES} games of four players, {store.path.stat().st_size / 1e6:.0f} MB")
    timed("migration from format 1, once", store.settings, times=1)
    timed("checking both files, at each start", lambda: Store(folder).settings())
    timed("history: the first 20 games", lambda: store.listings(20))
    timed("the unfinished games", store.unfinished)
    timed("history: every game, and the family's records", lambda: family(store.listings()))
    return store


def saves(store, length):
    """Nothing but busts, so that the sheet is as long as it can be."""
    game = Game.start("ABCD", Rules()).play(*[Throw((2, 2, 3, 3, 4, 6))] * length)
    slot = store.save(game, None)

    def undo():
        nonlocal game, slot
        game = game.undo()
        slot = store.save(game, slot, {"text": str(len(game.moves) % 10) * NOTE})

    timed(f"undo and save at {length} moves", undo, times=25)


def main():
    print(f"{'median, in ms':<48}{'processor':>9}{'clock':>9}")
    with tempfile.TemporaryDirectory() as folder:
        store = history(Path(folder))
        for length in (300, 3000, 20_000):
            saves(store, length)


if __name__ == "__main__":
    main()
