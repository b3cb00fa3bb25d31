"""`games`: lists, exports, backs up and imports the saved games."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from app.cli.main import Mistake, printable, warn
from app.cli.sheet import print_sheet
from app.storage import folders, stamps
from app.storage.files import write_whole
from app.storage.records import Listing, family
from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from app.storage.transfer import backups, exports, spreadsheet
from app.storage.transfer.imports import import_files
from scorer.game import Game

_RIVALRIES = 10  # lines of head to head
_FILMING = {"on": "From the next start, a film of each game is kept on this machine.", "off": "No new films are kept."}


def games(options: Namespace) -> int:
    store = Store(folders.data())
    problems: list[str] = []
    said = []
    try:
        if options.imports:
            imported = import_files(Settings.load(store), options.imports)
            problems += imported.problems
            said.append(imported.text)
        if options.export:
            said.append(_export(store, options.export, problems))
        if options.filming:
            Settings.load(store).change("filming", options.filming == "on")
            said.append(_FILMING[options.filming])
        if options.films:
            said.append(_export_films(store, options.films, problems))
        if options.backup:
            said.append(_back_up(store, options.backup))
        if options.spreadsheet:
            said.append(_write_spreadsheet(store, options.spreadsheet, problems))
        if options.json:
            _print_json(store)
        else:
            print(printable("\n".join(said or _history(store.listings()))))
    except StoreError as error:
        problems.append(str(error))
    finally:
        for message in dict.fromkeys(store.notices + problems):
            warn(message)
    return 2 if problems else 0


def _readable(store: Store, problems: list[str]) -> Iterator[tuple[Listing, Game]]:
    for listing in store.listings():
        try:
            yield listing, store.load(listing.id)[0]
        except StoreError as error:
            problems.append(f"{listing.id}: {error}")


def _export(store: Store, folder: Path, problems: list[str]) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        count = len([exports.save_game(game, listing, folder) for listing, game in _readable(store, problems)])
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Mistake(f"the games cannot be written in {folder}: {reason}") from error
    return f"Wrote {count} {'game' if count == 1 else 'games'} to {folder}."


def _export_films(store: Store, folder: Path, problems: list[str]) -> str:
    filmed = [(listing, game) for listing, game in _readable(store, problems) if store.films.has(listing.id)]
    if not filmed:
        return "No films are kept. 'titusen games --filming on' keeps one of each game."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for listing, game in filmed:
            store.films.export(listing.id, game, folder / f"titusen-{listing.id[:8]}.ts")
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Mistake(f"the films cannot be written in {folder}: {reason}") from error
    return f"Wrote {len(filmed)} {'film' if len(filmed) == 1 else 'films'} to {folder}, each with its sheet."


def _back_up(store: Store, path: Path) -> str:
    try:
        if path.is_dir():
            path = backups.back_up(store, path)
        else:
            _write_new(path, backups.as_zip(store), private=True)
    except OSError as error:
        raise Mistake(f"the backup cannot be written to {path}: {error.strerror}") from error
    return f"Wrote the backup {path}."


def _write_spreadsheet(store: Store, path: Path, problems: list[str]) -> str:
    listings = store.listings()
    problems += [
        f"{listing.id}: this game cannot be read, and is left out" for listing in listings if not listing.records
    ]
    try:
        if path.is_dir():
            path = exports.save(spreadsheet.all_games(listings), ".csv", path, "titusen-games")
        elif path.suffix.lower() in spreadsheet.WORKBOOKS:
            raise Mistake(f"the spreadsheet is written as CSV; name it {path.with_suffix('.csv')}")
        else:
            _write_new(path, spreadsheet.all_games(listings), private=False)
    except OSError as error:
        raise Mistake(f"the spreadsheet cannot be written to {path}: {error.strerror}") from error
    return f"Wrote the spreadsheet {path}."


def _write_new(path: Path, data: bytes, private: bool) -> None:
    if path.exists():
        raise Mistake(f"{path} is already there, and is left as it is; choose another name")
    write_whole(path, data, private)


def _print_json(store: Store) -> None:
    for listing, game in _readable(store, store.notices):
        print_sheet(
            game,
            True,
            id=listing.id,
            changed=stamps.date_text(listing.changed),
            played=stamps.date_text(listing.played),
            finished=game.state.over,
            ended_early=listing.ended_early,
        )


def _history(listings: list[Listing]) -> Iterator[str]:
    if not listings:
        yield "No games are saved."
        return
    yield from map(_line, listings)
    records = family(listings)
    width = max(len(name) for name in ["Player", *(player.name for player in records.players)])
    yield f"\n{'Player':<{width}}  Games  Wins  Best turn  Average turn"
    for player in records.players:
        early = f"  ({player.early_wins} won in a game ended early)" if player.early_wins else ""
        turns = f"{player.best_turn:>11}{round(player.average_turn):>14}"
        yield f"{player.name:<{width}}{player.games:>7}{player.wins:>6}{turns}{early}"
    if records.head_to_head:
        yield "\nHead to head"
    for pair in records.head_to_head[:_RIVALRIES]:
        yield f"{pair.names[0]} {pair.wins[0]} - {pair.wins[1]} {pair.names[1]}, of {pair.games}"


def _line(listing: Listing) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.played))
    scores = ", ".join(f"{record.name} {record.points}" + " (won)" * record.wins for record in listing.records)
    state = "; ended early" if listing.ended_early else "" if listing.finished else "; unfinished"
    return f"{when}  {listing.id[:8]}  {scores or 'cannot be read'}{state}"
