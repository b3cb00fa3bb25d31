"""A game as CSV and in its written form, and saving a file."""

from __future__ import annotations

import itertools
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from app.storage import folders, stamps
from app.storage.files import write_whole
from app.storage.records import Listing
from app.storage.store import Store
from app.storage.transfer import spreadsheet
from app.text.language import _
from scorer.game import Game
from scorer.moves import Keep, Throw
from scorer.notation.games import write_game
from scorer.notation.settings import write_settings
from scorer.notation.sheets import name_as_cell
from scorer.rules import STANDARD
from scorer.state import Entry

_LONGEST_NAMES = 40  # letters of the players' names in a file's name


def rounds(game: Game) -> list[list[Entry | None]]:
    """The sheet's rows: each player's turn in each round."""
    by_round = [{entry.round: entry for entry in player.entries} for player in game.state.players]
    last = max(player.rounds_played for player in game.state.players)
    return [[entries.get(row) for entries in by_round] for row in range(1, last + 1)]


def as_text(game: Game) -> bytes:
    return write_game(game).encode()


def as_saved_text(store: Store, game_id: str) -> bytes:
    """With the id and the date by which an import knows the game. Raises `StoreError`."""
    return _stamped(store.load(game_id)[0], store.listing(game_id))


def as_csv(game: Game) -> bytes:
    """Each turn's points. The last rows hold what an import needs beside them."""
    names = list(map(name_as_cell, game.players))
    rows: list[list[object]] = [[_("Round"), *names]]
    if any(handicaps := [player.handicap for player in game.state.players]):
        rows.append([_("Handicap"), *(points or "" for points in handicaps)])
    for row, entries in enumerate(rounds(game), start=1):
        rows.append([row, *(entry.points if entry and entry.outcome != "skip" else "" for entry in entries)])
    rows.append([_("Total"), *game.totals])
    if game.state.ended_early:
        rows.append([_("Ended early"), *[""] * len(names)])
    if settings := game.first_rules.changes_from(STANDARD):
        rows.append([_("Rules"), write_settings(settings), *[""] * (len(names) - 1)])
    if seat := game.state.players.index(game.state.lap[0]):
        rows.append(["Start", names[seat], *[""] * (len(names) - 1)])
    return spreadsheet.as_csv([*rows, *_events(game)])


def _events(game: Game) -> Iterator[list[object]]:
    """What the points cannot say. Each row has a round and a player."""
    names = {player.number: name_as_cell(player.name) for player in game.state.players}
    for change in game.state.rule_changes:
        yield [_("New rules"), change.round, names[change.player], write_settings(change.settings)]
    for player in game.state.players:
        if player.retired:
            yield [_("Left the game"), player.rounds_played, names[player.number]]
        if player.entries and (last := player.entries[-1]).outcome == "win":
            moves = (game.moves[at] for at in last.moves)
            dice = (" ".join(map(str, move.dice)) for move in moves if isinstance(move, Throw | Keep))
            yield [_("Won at once"), last.round, names[player.number], *dice]


def rescue(game: Game, game_id: str) -> str:
    """The last resort for a game that the store would not take. Says where it went."""
    written = stamps.stamped(write_game(game), game_id, now := time.time(), now)
    for folder in (folders.exports, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError):
            return f"The game is written to {save(written.encode(), '.txt', folder())}"
    return f"Here is the game:\n{written}"


def save(data: bytes, suffix: str, folder: Path | None = None, stem: str = "titusen") -> Path:
    """Write a new file, by default in the exports folder: never over an old one, and whole or not at all."""
    folder, stem = folder or folders.exports(), f"{stem}-{time.strftime('%Y-%m-%d')}"
    path = next(path for n in itertools.count(1) if not (path := folder / f"{stem}-{n}{suffix}").exists())
    write_whole(path, data, private=False)
    return path


def save_game(game: Game, listing: Listing, folder: Path) -> Path:
    """Write a saved game to a file of its own. It replaces an earlier export only if it says all that that one did."""
    names = "-".join(re.findall(r"\w+", " ".join(game.players)))[:_LONGEST_NAMES]
    day = time.strftime("%Y-%m-%d", time.localtime(listing.played))
    stem, data = "-".join(filter(None, [day, names, listing.id[:8]])), _stamped(game, listing)
    paths = (folder / (f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt") for n in itertools.count(1))
    path = next(path for path in paths if not path.exists() or _is_earlier_export(path.read_bytes(), data))
    write_whole(path, data, private=False)
    return path


def _stamped(game: Game, listing: Listing) -> bytes:
    return stamps.stamped(write_game(game), listing.id, listing.changed, listing.played).encode()


def _is_earlier_export(old: bytes, new: bytes) -> bool:
    old, new = (re.sub(rb"(?m)^(format|# changed:|# played:) .*\n", b"", data) for data in (old, new))
    return old.startswith(b"# id:") and new.startswith(old)
