"""From a move to the redrawn window, at several lengths of game: python -m tests.benchmarks.redraw

Processor time of all threads, in milliseconds. "Redrawn" is the move, its save, the view, and every widget laid out and
its canvas made anew. "Painted" adds OpenGL's work, which a graphics card does where there is one.
"""

import os
import random
import statistics
import tempfile
import time

MOVES_TIMED = 60


def next_command(view, rng):
    from app.play import commands as do
    from tests.support import roll

    game = view.game
    if game.buttons.bank.allowed and game.hand.dice_left < 4:
        return do.BankTurn()
    return do.TypeThrow(roll(rng, game.hand.dice_left))


def long_game(moves, rng):
    from scorer import Game, Rules
    from tests.support import play_casually

    # So high a target has no win table, whose building would be timed too.
    games = play_casually(Game.start(["Kari", "Ola", "Åse", "Bjørn", "Per", "Ingrid"], Rules(target=100_000)), rng)
    return next(game for game in games if len(game.moves) >= moves)


def main():
    os.environ["TITUSEN_HOME"] = tempfile.mkdtemp(prefix="titusen-benchmark-")
    from tests.window.driver import Driver

    app, rng = Driver(), random.Random(0)
    app.runtime.settings.sound = False
    print(f"{'moves':>6}{'redrawn: median':>18}{'95%':>7}{'painted: median':>18}{'95%':>7}")
    for moves in (300, 3000):
        app.open(long_game(moves, rng))
        app.paint()
        redrawn, painted = [], []
        for _ in range(MOVES_TIMED):
            command, began = next_command(app.app.navigator.view, rng), time.process_time()
            app.screen.link.send(command)
            app.frame()
            redrawn.append(1000 * (time.process_time() - began))
            app.paint()
            painted.append(1000 * (time.process_time() - began))
        figures = ((statistics.median(times), statistics.quantiles(times, n=20)[-1]) for times in (redrawn, painted))
        print(f"{moves:6}" + "".join(f"{median:18.1f}{worst:7.1f}" for median, worst in figures))
    app.close()


if __name__ == "__main__":
    main()
