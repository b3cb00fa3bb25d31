"""A runtime, driven as a screen drives it."""

import time

from app.play.runtime import Runtime
from app.storage.settings import Settings
from app.storage.store import Store
from scorer import read_game


class Table:
    def __init__(self, home, **options):
        self.home, self.now, self.options = home, 0.0, options
        self._clock = lambda: self.now
        self.runtime = self._start()

    def _start(self):
        runtime = Runtime(Settings.load(Store(self.home)), clock=lambda: self._clock(), **self.options)
        if last := runtime.settings.store.last_played():
            runtime.open_game(*last)
        return runtime

    def keep_time(self):
        self._clock = time.monotonic

    def restart(self):
        self.runtime.close()
        self.runtime = self._start()

    def open(self, written):
        """Moves with slashes between them."""
        self.runtime.open_game(read_game(written.replace("/", "\n")))
        self.runtime.events()
        return self.view

    def tap(self, *commands, pause=1.0):
        for command in commands:
            self.now += pause
            self.runtime.apply(command, self.runtime.view().revision)
        return self.view

    @property
    def view(self):
        return self.runtime.view().game

    @property
    def game(self):
        return self.runtime.game

    def heard(self):
        return [event.speech for event in self.runtime.events()]
