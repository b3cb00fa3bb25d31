"""From a command to the new view, saved, as a game grows: `python -m tests.benchmarks.moves`."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from app.play import commands as do
from app.play.runtime import Runtime
from app.storage.settings import Settings
from app.storage.store import Store
from scorer import Bust, Game, Keep, Throw

TURN = [do.TypeThrow((1, 1, 1, 2, 3, 4)), do.TypeThrow((2, 3, 5)), do.BankTurn()]


def long_game(moves):
    """Of standard rules, so that the advice weighs chances of winning. It never ends, as all turns are busts."""
    game, rng = Game.start(["A", "B", "C", "D"]), random.Random(1)
    while len(game.moves) < moves:
        game = game.play(Throw((1, 2, 3, 4, 6, rng.choice([2, 3, 4, 6]))), Keep((1,)), Bust())
    return game


def main():
    print("moves   move: median, worst   undo: median, worst   (ms of processor time)")
    for moves in (30, 300, 3000, 19_900):
        with tempfile.TemporaryDirectory() as home, Runtime(Settings(Store(Path(home)))) as runtime:
            runtime.open_game(long_game(moves))
            taken = {"move": [], "undo": []}
            for command in [*TURN, *[do.Undo()] * 3] * 41:
                began = time.process_time()
                runtime.apply(command)
                taken["undo" if command == do.Undo() else "move"].append(1000 * (time.process_time() - began))
        warm = [times[-30:] for times in taken.values()]
        print(f"{moves:>5}", *(f"{statistics.median(times):14.1f} {max(times):6.1f}" for times in warm))


if __name__ == "__main__":
    main()
