import shutil
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.storage import store as store_module
from app.storage.database.tables import FORMAT
from app.storage.records import family, records_of
from app.storage.settings import Settings
from app.storage.store import Slot, Store, StoreError
from app.storage.writer import Writer
from scorer import PRESETS, End, Game, Join, Rename, Rules, Target, Turn, read_game, write_game
from tests.storage.support import EVENTFUL, GAME, raw_sql, saved_games, sql, take, write_format_1

SAMPLES = Path(__file__).with_name("samples")


def test_a_game_resumes_mid_turn_with_its_rules(home):
    slot = Store(home).save(GAME, None)
    game, resumed = Store(home).last_played()
    assert (game, game.state, resumed) == (GAME, GAME.state, slot)


def test_format_1_opens_whole(home):
    """The file is as the first release wrote it. Never make it anew."""
    home.mkdir()
    shutil.copy(SAMPLES / "format-1.sqlite3", home / "games.sqlite3")
    store = Store(home)
    (game, _), options = store.last_played(), Settings.load(store)
    assert (game.players, game.turns) == (["C", "Å, B", "=1+1"], [[0], [500], [0]])
    assert (game.state.hand.throw, game.rules, game.state.players[2].retired) == (
        (1, 2, 3, 4, 5),
        PRESETS["zilch"],
        True,
    )
    assert (options.language, options.camera, options.following, options.sound) == ("nb", "phone", False, False)
    assert (options.advice_for("C"), options.usual_rules(), options.first_choice) == ("off", PRESETS["short"], "phone")
    assert options.named_rules() == {"Hytta": Rules(opening=350)}
    assert (store.listings()[0].records, store.notices) == (records_of(game), [])
    assert [raw_sql(path, "PRAGMA user_version") for path in (store.path, store.copy_path)] == [[(FORMAT,)]] * 2


@pytest.mark.parametrize("sample", ["format-2.sqlite3", "format-3.sqlite3", "backup-1.zip"])
def test_the_later_formats_and_the_backup_open_whole(home, sample):
    """Never make these files anew either."""
    home.mkdir()
    if sample.endswith(".zip"):
        take(home, SAMPLES / sample)
    else:
        shutil.copy(SAMPLES / sample, home / "games.sqlite3")
        store = Store(home)
        if sample == "format-3.sqlite3":
            shutil.copy(SAMPLES / sample, store.copy_path)
        assert (store.note(store.last_played()[1].id), store.notices) == ({"marks": [1]}, [])
        store.path.unlink()  # the rest is read from the copy
    options = Settings.load(Store(home))
    assert saved_games(home) == [GAME, EVENTFUL]
    assert {each.changed - each.played for each in Store(home).listings()} == {3600 * (sample == "format-3.sqlite3")}
    assert [listing.records for listing in Store(home).listings()] == [records_of(GAME), records_of(EVENTFUL)]
    assert (options.named_rules(), options.rotation) == ({"Hytta": EVENTFUL.first_rules}, 90)


def test_a_name_that_format_1_stored_untidy_is_one_player_in_the_records(home):
    write_format_1(home, [Game.start(["Kari"])] * 2)
    raw_sql(Store(home).path, r"UPDATE games SET records = replace(records, 'Kari', '\ufeffKari') WHERE rowid = 1")
    assert [player.name for player in family(Store(home).listings()).players] == ["Kari"]


def hamper(monkeypatch, pragma):
    connect = sqlite3.connect

    def hampered(path, **options):
        db = connect(path, **options)
        if path != ":memory:":
            db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(sqlite3, "connect", hampered)


HAMPERS = pytest.mark.parametrize(("pragma", "words"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")])


@HAMPERS
def test_format_1_is_read_where_it_cannot_be_migrated(home, monkeypatch, pragma, words):
    write_format_1(home, [GAME])
    before = Store(home).path.read_bytes()
    hamper(monkeypatch, pragma)
    assert saved_games(home) == [GAME]
    with pytest.raises(StoreError, match=words):
        Store(home).save(GAME, None)
    assert (Store(home).path.read_bytes(), list(home.glob("*.sqlite3*"))) == (before, [Store(home).path])


@HAMPERS
def test_a_full_or_read_only_disk_loses_nothing(home, monkeypatch, pragma, words):
    store, long = Store(home), Game.start(["A"], Rules(opening=0, target=100_000)).play(*[Turn(50)] * 1500)
    slot = store.save(long.before(1), None)
    with monkeypatch.context() as patch:
        hamper(patch, pragma)
        with pytest.raises(StoreError, match=words):
            store.save(long, slot)
        assert saved_games(home) == [long.before(1)]
    store.save(long, slot)
    assert saved_games(home) == [long]


@pytest.mark.parametrize("which", ["games.sqlite3", "games-copy.sqlite3", "*.sqlite3"])
@pytest.mark.parametrize("change", ["SELECT 1", "DROP TABLE settings"])
def test_a_newer_store_is_refused_untouched(home, which, change):
    store = Store(home)
    store.save(GAME, None)
    for path in home.glob(which):
        raw_sql(path, f"PRAGMA user_version = {FORMAT + 1}")
        raw_sql(path, change)
    before = {path: path.read_bytes() for path in home.iterdir()}
    for use in (store.listings, lambda: store.save(GAME, None), lambda: store.set("sound", False)):
        with pytest.raises(StoreError, match="newer Titusen"):
            use()
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_one_unreadable_game_is_named_and_left(home):
    store = Store(home)
    slot = store.save(GAME, None)
    sql(home, "UPDATE games SET written = 'players A\nfly', records = '[]'")
    with pytest.raises(StoreError, match="Line 2"):
        store.load(slot.id)
    assert [listing.records for listing in store.listings()] == [[]]
    assert [game.id for game in store.unfinished()] == [slot.id]


def test_a_new_game_is_saved_under_the_id_that_was_chosen_for_it(home):
    store, note = Store(home), {"log": ["blåbær"] * 2000}
    store.delete(store.save(GAME.undo(), None).id)
    sql(home, "UPDATE games SET deleted = 1")
    assert store.save(GAME, Slot("a" * 32, 0), note) == Slot("a" * 32, 1)
    assert (Store(home).last_played(), Store(home).note("a" * 32)) == ((GAME, Slot("a" * 32, 1)), note)
    assert (raw_sql(store.path, "SELECT id FROM games"), store.notices) == ([("a" * 32,)], [])


def test_a_chosen_id_that_is_taken_keeps_both_games(home):
    store = Store(home)
    first = store.save(GAME, Slot("a" * 32, 0))
    assert store.save(EVENTFUL, Slot("a" * 32, 0)).id != first.id
    assert saved_games(home) == [EVENTFUL, GAME]


def test_unfinished_games_are_named_by_their_players_without_being_played_through(home, monkeypatch):
    store = Store(home)
    changed = store.save(Game.start("AB"), None)
    plain = store.save(GAME, None)
    store.save(EVENTFUL, None)
    store.delete(store.save(Game.start("XY"), None).id)
    store.save(Game.start("AB").play(Rename("A", "Åse"), Join("C")), changed)

    def only_the_start(text):
        game = read_game(text)
        assert not game.moves
        return game

    monkeypatch.setattr(store_module, "read_game", only_the_start)
    assert store.unfinished() == [
        (changed.id, store.listing(changed.id).changed, ("Åse", "B", "C"), ("A", "B")),
        (plain.id, store.listing(plain.id).changed, ("Å, B", "=1+1"), ("Å, B", "=1+1")),
    ]


def test_a_commit_waits_for_the_disk_in_both_files(home):
    extra = 3
    assert Store(home).database.write(lambda tables: list(tables.select("PRAGMA {file}synchronous"))) == [(extra,)]


def test_two_windows_keep_both_versions(home):
    one, other = Store(home), Store(home)
    slot = one.save(GAME, None)
    one.save(GAME.play(Turn(300)), slot)
    other.save(GAME.play(Turn(400)), slot)
    assert {game.totals[1] for game in saved_games(home)} == {300, 400}
    assert "Another window" in other.notices[0]


def test_the_note_stays_until_another_is_given(home):
    store = Store(home)
    slot = store.save(GAME, None)
    assert store.note(slot.id) == {}
    slot = store.save(GAME, store.save(GAME, slot, {"pictures": {"1": "7"}}))
    assert Store(home).note(slot.id) == {"pictures": {"1": "7"}}
    slot = store.save(GAME, slot, {"marks": [1]})
    assert (store.note(slot.id), store.load(slot.id)[1]) == ({"marks": [1]}, slot)


def test_a_deleted_game_comes_back_as_it_was(home):
    store = Store(home)
    first, second = store.save(GAME, None), store.save(GAME.undo(), None)
    before = store.listings()
    store.delete(second.id)
    assert (store.listings(), store.deleted(), store.last_played()) == (before[1:], before[:1], (GAME, first))
    Store(home).undelete(second.id)
    assert (store.listings(), store.deleted()) == (before, [])


@pytest.mark.parametrize("remove", [Store.delete, Store.erase])
def test_a_game_that_another_window_deletes_is_kept_while_it_is_played(home, remove):
    store = Store(home)
    slot = store.save(GAME, None)
    remove(Store(home), slot.id)
    assert store.save(GAME.play(Turn(300)), slot).id == slot.id
    assert saved_games(home) == [GAME.play(Turn(300))]


@pytest.mark.parametrize(("days", "left"), [(29, 1), (31, 0)])
def test_a_deleted_game_goes_for_good_after_thirty_days(home, days, left):
    store = Store(home)
    store.delete(store.save(GAME, None).id)
    sql(home, "UPDATE games SET deleted = deleted - ?", days * 24 * 3600)
    store.save(Game.start("A"), None)
    assert [path.read_bytes().count(b"rules ") for path in (store.path, store.copy_path)] == [left, left]
    assert len(store.deleted()) == left


STEPS = st.one_of(
    st.sampled_from([Turn(0), Turn(50), Turn(100), Rename("A", "A"), Target(50_000), End(), Turn(-50)]),
    st.integers(0, 70).map(lambda back: ("undo", back)),
    st.integers(0, 70).map(lambda back: ("edit", back)),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(STEPS, max_size=8))
def test_writing_only_what_changed_gives_the_whole_text(steps):
    writer, game = Writer(), Game.start("AB", Rules(opening=0)).play(*[Turn(50)] * 60)
    for step in [Turn(0), *steps]:
        if isinstance(step, tuple):
            at = max(len(game.moves) - step[1], 0)
            game, later = game.before(at), game.moves[at + 1 :]
            if step[0] == "edit" and not game.state.over:
                game = game.play(Turn(150), *later)
        elif not game.refusal(step):
            game = game.play(step)
        assert writer.write(game) == write_game(game)
    assert writer.write(other := Game.start("AC", Rules(opening=0)).play(Turn(50))) == write_game(other)
