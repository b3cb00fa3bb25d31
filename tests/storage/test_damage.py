import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.storage import database, summaries
from app.storage.records import records_of
from app.storage.salvage import salvage
from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from scorer import Turn
from tests.storage.support import GAME, saved_games, sixty_games, sql, texts, write_format_1

PAGE = 4096


@pytest.fixture(scope="module", params=[1, 2], ids=["format 1", "format 2"])
def whole(request, tmp_path_factory):
    """The folder of a store of 60 games, and their texts."""
    folder = tmp_path_factory.mktemp("whole")
    if request.param == 1:
        write_format_1(folder, sixty_games())
    else:
        store = Store(folder)
        store.set("language", "nb")
        for game in sixty_games():  # each is saved as it grows and shrinks, which leaves free pages about
            slot = store.save(game.before(1), None)
            store.save(game, store.save(sixty_games()[0], slot))
    return folder, dict(sql(folder, "SELECT id, written FROM games"))


def lies_on(page, game_id, written):
    """Whether the page holds the head of the game's row, or is an overflow page with a piece of its text."""
    if page[0] == 13:
        return game_id.encode() in page and b"last_played" not in page
    return page[0] == 0 and bool(piece := page[4:].rstrip(b"\0")[-200:]) and piece in written.encode()


def test_whichever_page_is_zeroed_only_the_games_on_it_are_lost(whole, tmp_path):
    source, games = whole
    data, counts = (source / "games.sqlite3").read_bytes(), []
    for start in range(0, len(data), PAGE):
        shutil.copytree(source, home := tmp_path / str(start))
        store, page = Store(home), data[start : start + PAGE]
        store.path.write_bytes(damaged := data[:start] + bytes(PAGE) + data[start + PAGE :])
        left = {game_id: written for game_id, _, written in store.texts()}
        lost = games.keys() - left.keys()
        assert left.items() <= games.items()
        assert all(lies_on(page, game_id, games[game_id]) for game_id in lost)
        assert len(lost) <= 1 or page[0] == 13
        if lost or store.notices:
            (aside,) = home.glob("damaged-*.sqlite3")
            assert aside.read_bytes() == damaged
            assert f"{len(left)} rescued, {len(lost)} lost" in store.notices[0]
            assert aside.name in store.notices[0]
        if (source / "spare-settings.json").exists() or b"language" not in page:
            assert Settings.load(store).language == "nb"
        assert all(listing.records for listing in store.listings())
        counts.append(len(lost))
        shutil.rmtree(home)
    assert counts[:4] == [0] * 4  # the header, the table's root, the index and the settings
    assert sum(counts) >= len(games)  # every game lay somewhere


def test_a_store_cut_short_keeps_the_games_before_the_cut(whole, home):
    source, games = whole
    shutil.copytree(source, home)
    store = Store(home)
    store.path.write_bytes((data := store.path.read_bytes())[: len(data) // 2 + 100])
    left = {game_id: written for game_id, _, written in store.texts()}
    assert left.items() <= games.items()
    assert 20 < len(left) < 40
    assert f"{60 - len(left)} lost" in store.notices[0]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.integers(0, 30), st.integers(0, 30) | st.integers(0, PAGE - 1), st.binary(min_size=1, max_size=12))
def test_salvage_survives_any_rubbish(whole, page, offset, rubbish):
    data, at = (whole[0] / "games.sqlite3").read_bytes(), page * PAGE + offset
    found = salvage(data[:at] + rubbish + data[at + len(rubbish) :])
    assert len(found.games) >= 50


def test_a_file_of_rubbish_is_set_aside(home):
    home.mkdir()
    store = Store(home)
    store.path.write_bytes(b"rubbish" * 3000)
    store.save(GAME, None)
    (aside,) = home.glob("damaged-*.sqlite3")
    assert (aside.read_bytes(), saved_games(home)) == (b"rubbish" * 3000, [GAME])
    assert "none could be read" in store.notices[0]


def test_salvage_keeps_notes_and_deletions_and_the_game_in_progress(home):
    store = Store(home)
    store.erase(store.save(GAME.play(Turn(300)), None).id)
    store.delete(deleted := store.save(GAME.undo(), None).id)
    slot = store.save(GAME, None, {"marks": [1]})
    store.path.write_bytes(bytes(PAGE) + store.path.read_bytes()[PAGE:])
    assert (store.last_played(), store.note(slot.id)) == ((GAME, slot), {"marks": [1]})
    assert (saved_games(home), [listing.id for listing in store.deleted()]) == ([GAME], [deleted])


def test_a_salvage_on_a_full_disk_is_tried_again_later(home, monkeypatch):
    store = Store(home)
    store.save(GAME, None)
    store.path.write_bytes(damaged := bytes(PAGE) + store.path.read_bytes()[PAGE:])

    def room_for_one(path, data):
        if path == store.path:
            raise OSError(28, "No space left on device")
        path.write_bytes(data)

    with monkeypatch.context() as patch:
        patch.setattr(database, "write_whole", room_for_one)
        with pytest.raises(StoreError, match="No space"):
            store.listings()
    assert (list(home.iterdir()), store.path.read_bytes()) == ([store.path], damaged)
    assert saved_games(home) == [GAME]


@pytest.mark.parametrize("byte", [b"\xff", b"\0", b"7", b'"'])
def test_one_bad_byte_in_a_summary_hides_nothing(home, byte):
    store = Store(home)
    store.save(GAME.undo(), None)
    slot, before = store.save(GAME, None), store.listings()
    summary = summaries.pack(records_of(GAME)).encode()
    for at in range(len(summary)):
        garbled = summary[:at] + byte + summary[at + 1 :]
        sql(home, "UPDATE games SET records = CAST(? AS TEXT) WHERE id = ?", garbled, slot.id)
        assert store.listings() == before
    assert store.notices == []


@pytest.mark.parametrize(("old", "new"), [(b"500", b"5\xff0"), (b"500", b"5e0"), (b"wins", b"wigs"), (b"[", b"7")])
def test_one_bad_byte_in_a_summary_of_format_1_hides_nothing(home, old, new):
    write_format_1(home, [GAME, GAME])
    summary = sql(home, "SELECT records FROM games")[0][0].encode()
    assert json.loads(summary)[0]["points"] == 500
    sql(home, "UPDATE games SET records = CAST(? AS TEXT) WHERE rowid = 1", summary.replace(old, new, 1))
    assert [listing.records for listing in Store(home).listings()] == [records_of(GAME)] * 2
    assert len(texts(home)) == 2
