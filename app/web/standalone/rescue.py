"""Games that the browser's store would not take. The page keeps them apart, until the store takes them again."""

from __future__ import annotations

import json
from contextlib import suppress

from app.storage.store import Slot, Store, StoreError
from scorer.errors import ScorerError
from scorer.notation.games import read_game

FORMAT = 1


def pack(store: Store, since: float) -> str:
    """The games that were changed after `since`, the latest last."""
    games = [
        {"id": game_id, "changed": changed, "written": written, "note": store.note(game_id)}
        for game_id, changed, _played, written in store.texts()
        if changed >= since
    ]
    return json.dumps({"format": FORMAT, "games": games})


def restore(store: Store, packed: str) -> None:
    """Where the store's own version has been played on since, both are kept."""
    with suppress(ValueError, KeyError, TypeError):
        for each in json.loads(packed)["games"]:
            with suppress(StoreError, ScorerError):
                stored = store.database.read(lambda tables, game_id=each["id"]: tables.game(game_id))  # type: ignore[misc]
                if not stored or stored.written != each["written"]:
                    revision = stored.revision if stored and stored.changed <= each["changed"] else 0
                    store.save(read_game(each["written"]), Slot(each["id"], revision), each["note"])
