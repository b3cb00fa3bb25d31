"""One game's place in the store, with its pictures and its recording."""

from __future__ import annotations

from contextlib import suppress
from uuid import uuid4

from app.play.log import Log, Mark, Remark
from app.play.stored_log import log_of, note_of
from app.storage.pictures import MOST_PICTURES
from app.storage.store import Slot, Store, StoreError
from scorer.game import Game


class SavedGame:
    def __init__(self, store: Store | None, game: Game, slot: Slot | None) -> None:
        """With no `store` nothing is written. A new game has its id at once, even if the store never takes it."""
        self.log, self.slot = Log(game), slot or Slot(uuid4().hex, 0)
        self.unsaved = ""  # why the game as it stands is not in the store
        self.doubts: frozenset[Mark] = frozenset()  # what the follower is asking about, or has assumed
        self._store = store
        if store and slot:
            with suppress(StoreError):
                self.log = log_of(game, store.note(slot.id))

    @property
    def id(self) -> str:
        return self.slot.id

    def save(self) -> None:
        pictures = [mark for mark in self.log.marks if mark.remark is Remark.PICTURE]
        if len(pictures) > MOST_PICTURES:  # the store has let the oldest go
            self.log.unmark(sorted(pictures)[:-MOST_PICTURES])
        if self._store:
            try:
                note = note_of(self.log, self.doubts)
                self.slot, self.unsaved = self._store.save(self.log.game, self.slot, note), ""
            except StoreError as error:
                self.unsaved = str(error)

    def keep_picture(self, jpeg: bytes) -> str | None:
        """Its name, unless it cannot be stored."""
        return self._store.pictures.add(self.id, jpeg) if self._store else None

    def picture(self, name: str) -> bytes | None:
        return self._store.pictures.read(self.id, name) if self._store else None

    def record(self, line: str) -> None:
        if self._store:
            self._store.recordings.append(self.id, line)

    def recording(self) -> bytes:
        return self._store.recordings.read(self.id) if self._store else b""
