"""A runtime, driven as a screen drives it."""

import time
from types import SimpleNamespace

import cv2
import numpy as np

from app.play.launch import Launch, first_game
from app.play.runtime import Runtime
from app.storage.settings import Settings
from app.storage.store import Store
from scorer import read_game
from tests.following.table import Table as EvidenceTable


def picture_at(time):
    return cv2.imencode(".jpg", np.full((8, 8, 3), round(time * 4) % 256, np.uint8))[1].tobytes()


class Table:
    def __init__(self, home, **options):
        self.home, self.now, self.options = home, 0.0, options
        self._clock = lambda: self.now
        self.runtime = self._start()

    def _start(self):
        runtime = Runtime(Settings.load(Store(self.home)), clock=lambda: self._clock(), **self.options)
        if last := first_game(Launch(), runtime.settings):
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

    def camera(self):
        """Dice told as evidence. Each picture has the colour of its own time, so that a test can tell them apart."""

        def see(evidence):
            picture = picture_at(evidence.time) if evidence.boxes else None
            self.runtime._call(lambda: self.runtime._current.saw(evidence, picture))

        dice = EvidenceTable()
        dice.follower = SimpleNamespace(see=see)
        return dice

    def heard(self):
        return [event.speech for event in self.runtime.events()]
