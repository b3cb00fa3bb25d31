"""Kills a process that is saving, importing, migrating or repairing, and checks that nothing is lost.

python -m tests.storage.kills [KILLS]
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from app.storage.store import Store
from app.storage.transfer import backups
from scorer import Game, Rules, Turn
from tests.storage.support import sixty_games, take, texts, write_format_1

START = Game.start(["A"], Rules(opening=0, target=100_000))


class Trial:
    def __init__(self, folder):
        self.home, self.old, self.new = folder / "home", folder / "format-1", folder / "format-3"
        write_format_1(self.old, sixty_games())
        shutil.copytree(self.old, self.new)
        self.games = texts(self.new)
        elsewhere = Store(folder / "elsewhere")
        for number in range(10):
            elsewhere.save(START.play(*[Turn(50)] * number), None)
        self.backup, self.incoming = backups.back_up(elsewhere, folder), texts(folder / "elsewhere")

    def prepare(self, work):
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(self.old if work == "migrate" else self.new, self.home)
        if work == "repair":
            with Store(self.home).path.open("r+b") as file:
                file.write(bytes(4096))

    def work(self, work, report):
        store, slot = Store(self.home), None
        if work == "save":
            for count in range(1, 11):
                slot = store.save(START.play(*[Turn(50)] * count), slot, {"moves": count})
                report()
        else:
            take(self.home, self.backup) if work == "import" else store.listings()
            report()

    def check(self, work, reports):
        store = Store(self.home)
        found = {game_id: written for game_id, *_, written in store.texts()}
        assert found.items() >= self.games.items()
        assert store.settings() == {"language": "nb"}
        assert work == "repair" or not store.notices
        new = {game_id: found[game_id] for game_id in found.keys() - self.games.keys()}
        if work == "save":
            moves = [(len(store.load(game_id)[0].moves), store.note(game_id)["moves"]) for game_id in new]
            assert (moves or [(0, 0)]) in ([(reports, reports)], [(reports + 1, reports + 1)])
        elif work == "import":
            assert new == self.incoming or (not new and not reports)
            take(self.home, self.backup)
            assert texts(self.home) == self.games | self.incoming
        else:
            assert not new
        assert not [*self.home.glob("*-mj*"), *self.home.glob("*.new*")]
        found = texts(self.home)
        store.path.unlink()
        assert texts(self.home) == found  # from the copy alone

    def run(self, work, delay):
        """Gives how long the child lived, whether the kill came before its end, and whether inside a transaction."""
        self.prepare(work)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os.write(writing, b".")
                self.work(work, lambda: os.write(writing, b"."))
                os._exit(0)
            finally:
                os._exit(1)
        os.close(writing)
        with open(reading, "rb", buffering=0) as reports:
            reports.read(1)
            began = time.perf_counter()
            if delay is not None:
                time.sleep(delay)
                os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            lived, journal = time.perf_counter() - began, any(self.home.glob("*-journal"))
            assert status in (0, -signal.SIGKILL)
            self.check(work, len(reports.read()))
        return lived, status != 0, journal


def main(kills):
    rng, landed, inside = random.Random(0), Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder))
        for work in ("save", "import", "migrate", "repair"):
            seconds = trial.run(work, None)[0]
            while landed[work] < kills // 4:
                _, killed, journal = trial.run(work, rng.uniform(0, seconds))
                landed[work] += killed
                inside += journal
                seconds *= 1 if killed else 0.9
    print(f"{landed.total()} kills lost nothing: {dict(landed)}; {inside} came inside a transaction")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
