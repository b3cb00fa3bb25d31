"""How long the list of 1000 past games takes to open: python -m tests.benchmarks.history"""

import os
import random
import tempfile
import time
from pathlib import Path

from app.storage.store import Store
from scorer import Game
from tests.support import play_casually


def main():
    os.environ["TITUSEN_HOME"] = home = tempfile.mkdtemp()
    *_, game = play_casually(Game.start("ABCD"), random.Random(0))
    store = Store(Path(home))
    for _ in range(1000):
        store.save(game, None)
    from app.ui.screens.history import HistoryScreen
    from tests.ui.driver import Driver

    driver, began = Driver(), time.perf_counter()
    driver.app.go(HistoryScreen(driver.app))
    driver.settle()
    print(f"{1000 * (time.perf_counter() - began):.0f} ms, with four frames drawn")


if __name__ == "__main__":
    main()
