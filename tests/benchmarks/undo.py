"""Processor time of undo and of one move, by the game's length: python -m tests.benchmarks.undo"""

import time
from itertools import cycle, islice

from scorer import Bust, Game, Keep, Throw
from scorer.game import MOST_MOVES

SAMPLES = 200
TURNS = {
    "thrown turns": [Throw((1, 2, 3, 3, 4, 6)), Keep((1,)), Throw((2, 2, 3, 4, 6))],
    "typed turns": [Bust()],  # the longest sheet that so many moves can make
}

if __name__ == "__main__":
    for kind, turn in TURNS.items():
        for length in (300, 3000, MOST_MOVES):
            game, undos, plays = Game.start("AB").play(*islice(cycle(turn), length)), [], []
            for _ in range(SAMPLES):
                began = time.process_time()
                move, game = game.moves[-1], game.undo()
                undone = time.process_time()
                game.play(move)
                undos.append(1000 * (undone - began))
                plays.append(1000 * (time.process_time() - undone))
            print(
                f"{kind}, {length:5} moves: undo {sum(undos) / SAMPLES:.2f} ms, longest {max(undos):.2f} ms;"
                f" a move {sum(plays) / SAMPLES:.3f} ms"
            )
