import json
import random
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from app.storage.database.repair import Repair
from app.storage.records import records_of
from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from app.storage.transfer import backups
from scorer import Turn, write_game
from tests.storage.support import (
    EVENTFUL,
    GAME,
    raw_sql,
    saved_games,
    sixty_games,
    take,
    texts,
    write_format_1,
    write_format_2,
)

PAGE = 4096
MAIN, COPY = "games.sqlite3", "games-copy.sqlite3"
EITHER_FILE = pytest.mark.parametrize("name", [MAIN, COPY])
OLD_FORMATS = pytest.mark.parametrize("write_old", [write_format_1, write_format_2])


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    class Hasty(sqlite3.Connection):
        def execute(self, statement, *values):
            return super().execute(statement.replace("synchronous = EXTRA", "synchronous = OFF"), *values)

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **options: connect(path, factory=Hasty, **options))


def fill(folder, games):
    """Each game grows and shrinks as it is saved, which leaves free pages about."""
    store = Store(folder)
    store.set("language", "nb")
    store.erase(store.save(GAME.play(Turn(300)), None).id)
    store.delete(store.save(GAME.undo(), None).id)
    slots = [store.save(game, store.save(games[0], None), {"marks": [n]}) for n, game in enumerate(games)]
    store.save(games[0], slots[0])
    return store


def rows(path):
    return [raw_sql(path, f"SELECT * FROM {table} ORDER BY 1") for table in ("games", "settings", "erased")]


def changed(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def replace_in(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


def check_repairs(folder, name, damages):
    """After each damage, both files hold all that they did and take a move. Gives how many were reported."""
    files = {path: path.read_bytes() for path in (folder / MAIN, folder / COPY)}
    before, reported = rows(folder / MAIN), 0
    for damaged in damages(files[folder / name]):
        for path, data in (files | {folder / name: damaged}).items():
            path.write_bytes(data)
        store = Store(folder)
        assert store.settings() == {"language": "nb"}
        assert rows(folder / MAIN) == rows(folder / COPY) == before
        store.save(GAME, None)
        if store.notices:
            (notice,), (aside,) = store.notices, folder.glob("damaged-*")
            assert (notice.startswith(name), "Nothing was lost" in notice, aside.name in notice) == (True, True, True)
            aside.unlink()
            reported += 1
    return reported


@EITHER_FILE
@pytest.mark.parametrize("rubbish", [bytes(PAGE), random.Random(0).randbytes(PAGE)], ids=["zeros", "noise"])
def test_no_damaged_page_loses_anything(home, name, rubbish):
    store = fill(home, sixty_games()[:24])
    pages = store.path.stat().st_size // PAGE
    ((free,),) = raw_sql(store.path, "PRAGMA freelist_count")
    reported = check_repairs(home, name, lambda data: (changed(data, page * PAGE, rubbish) for page in range(pages)))
    assert reported >= pages - free > 20


@EITHER_FILE
def test_no_changed_byte_loses_anything(home, name):
    def damages(data):
        in_use = [at for at in range(100, len(data)) if data[at]]
        rng = random.Random(0)
        for at in [*range(100), *rng.sample(in_use, 100)]:
            yield changed(data, at, bytes([data[at] ^ 1 << rng.randrange(8)]))

    fill(home, [GAME, EVENTFUL])
    assert check_repairs(home, name, damages) > 100


@EITHER_FILE
@pytest.mark.parametrize(
    ("old", "new"),
    [(b"turn 500", b"turn 600"), (b"marks", b"parks"), (b'"nb"', b'"en"'), (b",500,", b",600,"), (b" REAL", b" REAP")],
    ids=["a move", "the note", "a setting", "a summary", "the layout"],
)
def test_a_change_that_still_makes_sense_is_noticed(home, name, old, new):
    fill(home, [GAME, EVENTFUL])
    assert check_repairs(home, name, lambda data: [data.replace(old, new)]) == 1


@EITHER_FILE
@pytest.mark.parametrize(("at", "byte"), [(18, 3), (19, 2), (63, 0), (63, 2), (63, 4), (60, 1)])
def test_a_changed_header_passes_neither_as_read_only_nor_as_another_format(home, name, at, byte):
    fill(home, [GAME, EVENTFUL])
    assert check_repairs(home, name, lambda data: [changed(data, at, bytes([byte]))]) == 1


@EITHER_FILE
def test_a_file_that_is_cut_short_or_emptied_loses_nothing(home, name):
    fill(home, sixty_games()[:12])
    lengths = (0, 1, 50, 100, PAGE, 5 * PAGE + 100, 10 * PAGE)
    assert check_repairs(home, name, lambda data: (data[:length] for length in lengths)) == len(lengths)


HARMS = {
    "missing": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "zeroed": lambda path: path.write_bytes(changed(path.read_bytes(), PAGE, bytes(PAGE))),
    "changed": lambda path: replace_in(path, b"turn 500", b"turn 600"),
}
USES = {
    "load": lambda store, slot: store.load(slot.id),
    "save": lambda store, slot: store.save(GAME, slot),
    "back up": lambda store, slot: backups.as_zip(store),
    "delete": lambda store, slot: (store.delete(slot.id), store.undelete(slot.id)),
}


@EITHER_FILE
@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("use", USES)
def test_damage_while_the_store_is_in_use_is_repaired_on_the_way(home, name, harm, use):
    store = fill(home, [GAME, EVENTFUL])
    slot = store.last_played()[1]
    HARMS[harm](home / name)
    USES[use](store, slot)
    assert [notice.startswith(name) for notice in store.notices] == [True]
    assert rows(store.path) == rows(store.copy_path)
    assert (saved_games(home), store.note(slot.id)) == ([GAME, EVENTFUL], {"marks": [0]})


def test_a_copy_that_cannot_be_opened_is_made_anew(home):
    store = fill(home, [GAME])
    store.copy_path.unlink()
    store.copy_path.mkdir()
    store.save(EVENTFUL, None)
    assert (rows(store.copy_path), saved_games(home)) == (rows(store.path), [EVENTFUL, GAME])


def test_each_file_fills_the_others_gaps(home):
    store = fill(home, [GAME, EVENTFUL])
    before = rows(store.path)
    replace_in(store.path, b"turn 500", b"turn 600")
    replace_in(store.copy_path, b"turn 100", b"turn 200")
    assert saved_games(home) == [GAME, EVENTFUL]
    assert rows(store.path) == rows(store.copy_path) == before


def test_a_game_with_no_sound_twin_is_kept_if_it_can_be_played_and_said_to_be_in_doubt(home):
    store = Store(home)
    store.save(GAME, None), store.save(EVENTFUL, None), store.set("language", "nb")
    store.copy_path.unlink()
    replace_in(store.path, b"turn 500", b"turn 600")
    replace_in(store.path, b"turn 100", b"burn 100")
    ((game, _), (listing,)) = store.last_played(), store.listings()
    assert (game.totals, listing.records, store.settings()) == ([600, 0], records_of(game), {"language": "nb"})
    assert "1 rescued, 1 lost. The damage may have changed 1 of" in store.notices[0]


@EITHER_FILE
def test_a_file_that_is_out_of_date_neither_loses_a_game_nor_brings_an_erased_one_back(home, tmp_path, name):
    store = Store(home)
    erased, played, back = (store.save(game, None) for game in (GAME.undo(), GAME, EVENTFUL))
    backup = backups.back_up(store, tmp_path)
    store.erase(back.id)
    old = (home / name).read_bytes()
    take(home, backup)
    store.erase(erased.id)
    store.save(GAME.play(Turn(300)), played)
    store.save(GAME.play(Turn(400)), None)
    before = texts(home)
    (home / name).write_bytes(old)
    assert (texts(home), back.id in before, erased.id in before) == (before, True, False)


@EITHER_FILE
def test_an_erased_game_is_in_neither_file(home, name):
    store = Store(home)
    store.save(GAME, None)
    store.erase(store.save(EVENTFUL, None).id)
    assert [path for path in home.iterdir() if b"=Ola" in path.read_bytes()] == []
    (home / name).unlink()
    assert saved_games(home) == [GAME]


def test_a_store_put_in_from_another_machine_is_joined_with_the_copy(home, tmp_path):
    Store(home).save(GAME, None)
    write_format_2(tmp_path / "other", [EVENTFUL])
    shutil.copy(tmp_path / "other" / MAIN, home)
    assert saved_games(home) == [GAME, EVENTFUL]


def test_a_repair_on_a_full_disk_is_tried_again_later(home, monkeypatch):
    store = fill(home, [GAME])
    store.path.write_bytes(changed(store.path.read_bytes(), 0, bytes(PAGE)))
    before = {path: path.read_bytes() for path in home.iterdir()}

    def full(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "touch", full)
        assert saved_games(home) == [GAME]
        with pytest.raises(StoreError, match="No space"):
            store.save(EVENTFUL, None)
    assert {path: path.read_bytes() for path in home.iterdir()} == before
    store.save(EVENTFUL, None)
    assert saved_games(home) == [EVENTFUL, GAME]


def test_a_move_in_another_window_is_not_lost_to_a_repair(home, monkeypatch):
    playing = fill(home, [GAME, EVENTFUL])
    slot = playing.last_played()[1]
    replace_in(playing.path, b"turn 100", b"turn 200")
    move, write = threading.Thread(target=playing.save, args=(GAME.play(Turn(300)), slot)), Repair.write

    def write_late(repair):
        move.start()
        move.join(0.3)
        return write(repair)

    monkeypatch.setattr(Repair, "write", write_late)
    Store(home).settings()
    move.join()
    assert saved_games(home) == [GAME.play(Turn(300)), EVENTFUL]


def test_a_file_that_another_program_holds_is_not_taken_for_damaged(home, monkeypatch):
    monkeypatch.setattr("app.storage.database.tables.WAIT", 0)
    store = fill(home, [GAME])
    with closing(sqlite3.connect(store.copy_path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            store.save(EVENTFUL, None)
    assert (saved_games(home), store.notices, list(home.glob("damaged-*"))) == ([GAME], [], [])


def test_a_file_of_rubbish_with_no_copy_is_set_aside(home):
    home.mkdir()
    store = Store(home)
    store.path.write_bytes(b"rubbish" * 3000)
    store.save(GAME, None)
    (aside,) = home.glob("damaged-*.sqlite3")
    assert (aside.read_bytes(), saved_games(home)) == (b"rubbish" * 3000, [GAME])
    assert "none could be read" in store.notices[0]


def lies_on(page, game_id, written):
    """Whether the page holds the head of the game's row, or is an overflow page with a piece of its text."""
    if page[0] == 13:
        return game_id.encode() in page
    return page[0] == 0 and bool(piece := page[4:].rstrip(b"\0")[-200:]) and piece in written.encode()


@OLD_FORMATS
def test_an_older_store_that_is_already_damaged_gives_all_that_sqlite_can_read(tmp_path, write_old):
    write_old(source := tmp_path / "whole", sixty_games()[:24])
    data, games = (source / MAIN).read_bytes(), dict(raw_sql(source / MAIN, "SELECT id, written FROM games"))
    counts = []
    for start in range(0, len(data), PAGE):
        shutil.copytree(source, home := tmp_path / str(start))
        store, page = Store(home), data[start : start + PAGE]
        store.path.write_bytes(damaged := changed(data, start, bytes(PAGE)))
        left = {game_id: written for game_id, *_, written in store.texts()}
        lost = games.keys() - left.keys()
        assert left.items() <= games.items()
        assert start < 2 * PAGE or all(lies_on(page, game_id, games[game_id]) for game_id in lost)
        if lost or store.notices:
            (aside,) = home.glob("damaged-*.sqlite3")
            assert (aside.read_bytes(), aside.name in store.notices[0]) == (damaged, True)
            assert (f"{len(left)} rescued, {len(lost)} lost" if start else "none could be read") in store.notices[0]
        if write_old is write_format_2 or (start and b"language" not in page):
            assert Settings.load(store).language == "nb"
        assert all(listing.records for listing in store.listings())
        counts.append(len(lost))
    assert counts[:4] == [24, 24, 0, 0]  # the header, the table's root, the index and the settings


@OLD_FORMATS
def test_an_older_store_that_is_cut_short_keeps_the_games_before_the_cut(home, write_old):
    write_old(home, sixty_games())
    store = Store(home)
    store.path.write_bytes((data := store.path.read_bytes())[: len(data) // 2 + 100])
    left = {written for *_, written in store.texts()}
    assert left <= set(map(write_game, sixty_games()))
    assert 20 < len(left) < 40
    assert f"{len(left)} rescued, {60 - len(left)} lost" in store.notices[0]


@OLD_FORMATS
@pytest.mark.parametrize(("old", "new"), [(b"500", b"5\xff0"), (b"500", b"5e0"), (b'"', b"'"), (b"[", b"7")])
def test_one_bad_byte_in_an_older_summary_hides_nothing(home, write_old, old, new):
    write_old(home, [GAME, GAME])
    ((summary,), _) = raw_sql(home / MAIN, "SELECT CAST(records AS BLOB) FROM games")
    assert old in summary
    raw_sql(home / MAIN, "UPDATE games SET records = CAST(? AS TEXT) WHERE rowid = 1", summary.replace(old, new, 1))
    assert [listing.records for listing in Store(home).listings()] == [records_of(GAME)] * 2


def test_a_migration_keeps_deletions_and_leaves_no_stale_settings_about(home):
    write_format_2(home, [GAME, EVENTFUL])
    raw_sql(home / MAIN, "UPDATE games SET deleted = 3e9, note = ? WHERE rowid = 2", json.dumps({"marks": [1]}))
    store = Store(home)
    (deleted,) = store.deleted()
    assert (saved_games(home), store.note(deleted.id), store.notices) == ([GAME], {"marks": [1]}, [])
    assert {path.name for path in home.iterdir()} == {MAIN, COPY, "games.lock"}
