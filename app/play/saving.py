"""One game's place in the store, with its pictures and its recording."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import uuid4

from app.following.follower import Follower
from app.play.history import MOST_STEPS
from app.play.marks import Marks
from app.storage.pictures import MOST_PICTURES
from app.storage.store import Slot, Store, StoreError
from scorer.game import Game

MOST_SIGHTS = 200  # pictures held in memory, of which only those that turn out to be throws are stored


@dataclass
class _Sight:
    name: str
    jpeg: bytes
    stored: bool = False


class SavedGame:
    def __init__(self, store: Store | None, game: Game, slot: Slot | None) -> None:
        """With no `store` nothing is written."""
        self.game, self.slot = game, slot
        self.unsaved = ""  # why the game as it stands is not in the store
        self.marks = Marks()
        self._store = store
        self._sights: dict[float, _Sight] = {}  # by the time of their evidence
        self._revised = self._unsettled = frozenset[int]()  # the follower's
        self._earlier: deque[tuple[Game, Marks]] = deque(maxlen=MOST_STEPS)  # for a game that undo or redo brings back
        self._lines: list[str] = []  # of the recording, until the game has an id
        if store and slot:
            with suppress(StoreError):
                self.marks = Marks.from_note(store.note(slot.id), game)

    @property
    def id(self) -> str | None:
        return self.slot.id if self.slot else None

    @property
    def revised(self) -> frozenset[int]:
        return self.marks.revised | self._revised

    @property
    def unsettled(self) -> frozenset[int]:
        return self.marks.left_open | self._unsettled

    def update(self, follower: Follower, moved: Mapping[int, int], photo: bytes | None) -> None:
        """Save the game and its marks, if they have changed. A `photo` is of the last move."""
        before, game = (self.game, self._revised, self._unsettled), follower.game
        if before == (game, follower.revised, follower.unsettled):
            return
        marks = next((marks for then, marks in reversed(self._earlier) if then is game is not self.game), None)
        marks = marks or self.marks.after(self.game, game, moved)
        if marks is not self.marks:
            self._earlier.append((self.game, self.marks))
        pictures = dict(marks.pictures)
        for move, time in follower.seen_at.items():
            if sight := self._sights.get(time):
                pictures[move] = self._stored(sight)
        if photo and self._store and self.id and (name := self._store.pictures.add(self.id, photo)):
            pictures[len(game.moves) - 1] = name
        self.marks = replace(marks, pictures=dict(sorted(pictures.items())[-MOST_PICTURES:]))
        self.game, self._revised, self._unsettled = game, follower.revised, follower.unsettled
        self.save()

    def confirm(self, move: int) -> None:
        self.marks = replace(self.marks, left_open=self.marks.left_open - {move})
        self.save()

    def save(self) -> None:
        if self._store:
            note = self.marks.as_note(self._revised, self._unsettled)
            try:
                self.slot, self.unsaved = self._store.save(self.game, self.slot, note), ""
            except StoreError as error:
                self.unsaved = str(error)
            self._flush()

    def saw(self, time: float, jpeg: bytes) -> None:
        self._sights[time] = _Sight(uuid4().hex, jpeg)
        if len(self._sights) > MOST_SIGHTS:
            del self._sights[next(iter(self._sights))]

    def picture_at(self, time: float | None) -> str | None:
        return self._sights[time].name if time is not None and time in self._sights else None

    def picture(self, name: str) -> bytes | None:
        held = next((sight.jpeg for sight in self._sights.values() if sight.name == name), None)
        return held or (self._store.pictures.read(self.id, name) if self._store and self.id else None)

    def record(self, line: str) -> None:
        if self._store:
            self._lines.append(line)
            self._flush()

    def recording(self) -> bytes:
        stored = self._store.recordings.read(self.id) if self._store and self.id else b""
        return stored + "".join(line.rstrip("\n") + "\n" for line in self._lines).encode()

    def _flush(self) -> None:
        if self._store and self.id:
            for line in self._lines:
                self._store.recordings.append(self.id, line)
            self._lines.clear()

    def _stored(self, sight: _Sight) -> str:
        if not sight.stored and self._store and self.id and (name := self._store.pictures.add(self.id, sight.jpeg)):
            sight.name, sight.stored = name, True
        return sight.name
