import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from app.play.launch import Launch, first_game
from app.play.session import Session
from app.storage.records import careers
from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from app.storage.win_tables import Tables
from scorer import PRESETS, Game, Keep, Rules, Throw, Turn
from tests.support import ROOT

GAME = Game.start(["A, B", "=1+1"], PRESETS["zilch"]).play(Turn(500), Throw((1, 1, 3, 4, 5, 6)), Keep((1,)))
WRITER = """
import sys, pathlib
from app.storage.store import Store
from scorer import Game, Rules, Turn
store = Store(pathlib.Path(sys.argv[1]))
game, slot = Game.start(["A"], Rules(opening=0, target=100_000)), None
while not game.state.over:
    game = game.play(Turn(50))
    slot = store.save(game, slot)
    print(len(game.moves), flush=True)
"""


def last_game(folder):
    store = Store(folder)
    return store.load(store.listings(1)[0].id)[0]


def test_a_game_resumes_mid_turn_with_its_rules(home):
    Store(home).save(GAME, None)
    assert last_game(home).state == GAME.state
    assert last_game(home).rules == GAME.rules


def test_format_1_opens_whole(home):
    """The file is as the first release wrote it. Never make it anew."""
    home.mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite3"), home / "games.sqlite3")
    game, settings = last_game(home), Settings.load(Store(home))
    assert (game.players, game.turns, game.state.hand.throw) == (
        ["C", "Å, B", "=1+1"],
        [[0], [500], [0]],
        (1, 2, 3, 4, 5),
    )
    assert (game.rules, game.state.players[2].retired) == (PRESETS["zilch"], True)
    assert (settings.language, settings.camera, settings.following, settings.sound) == ("nb", "phone", False, False)
    assert (settings.advice_for("C"), settings.named_rules(), settings.usual_rules()) == (
        "off",
        {"Hytta": Rules(opening=350)},
        PRESETS["short"],
    )


def test_kills_during_writes_lose_no_saved_move(home):
    rng = random.Random(0)
    for _ in range(15):
        with subprocess.Popen([sys.executable, "-c", WRITER, home], stdout=subprocess.PIPE, cwd=ROOT) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.05))
            writer.kill()
            saved = int((first + writer.stdout.read()).split()[-1])
        assert len(last_game(home).moves) in (saved, saved + 1)
    assert len(Store(home).listings()) == 15
    assert not list(home.glob("damaged*"))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"rubbish" * 300, lambda data: data[:5000], lambda data: data[:4096] + b"\xff" * (len(data) - 4096)],
)
def test_a_damaged_store_is_set_aside_with_a_message(home, damage):
    Store(home).save(GAME, None)
    store = Store(home)
    store.path.write_bytes(damaged := damage(store.path.read_bytes()))
    store.save(GAME, None)
    (aside,) = home.glob("damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert aside.name in store.notices[0]
    assert last_game(home) == GAME


def test_a_newer_store_is_refused_untouched(home):
    store = Store(home)
    store.save(GAME, None)
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript("PRAGMA user_version = 3; DROP TABLE settings")
    before = store.path.read_bytes()
    for use in (store.listings, lambda: store.save(GAME, None), lambda: store.set("sound", False)):
        with pytest.raises(StoreError, match="newer Titusen"):
            use()
    assert store.path.read_bytes() == before
    assert list(home.iterdir()) == [store.path]


def test_one_unreadable_game_is_named_and_left(home):
    store = Store(home)
    store.save(GAME, None)
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE games SET written = 'players A\nfly', records = '['")
    assert first_game(Launch(), Settings.load(store)) is None
    assert "Line 2" in store.notices[0]
    assert len(store.listings()) == 1


def test_two_windows_keep_both_versions(home):
    one, other = Store(home), Store(home)
    slot = one.save(GAME, None)
    one.save(GAME.play(Turn(300)), slot)
    other.save(GAME.play(Turn(400)), slot)
    assert {one.load(listing.id)[0].totals[1] for listing in one.listings()} == {300, 400}
    assert "Another window" in other.notices[0]


@pytest.mark.parametrize(("pragma", "words"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")])
def test_a_full_or_read_only_disk_loses_nothing(home, monkeypatch, pragma, words):
    long_game = Game.start(["A"], Rules(opening=0, target=100_000)).play(*[Turn(50)] * 1500)
    session = Session(long_game.before(1), None, Settings(Store(home)), Tables())
    connect = sqlite3.connect

    def hampered(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(f"PRAGMA {pragma}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", hampered)
        session.play(*long_game.moves[1:])
        assert words in session.unsaved
        assert last_game(home).totals == [50]
    session.save()
    assert (session.unsaved, last_game(home)) == ("", long_game)


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    session = Session(Game.start(["A"]), None, Settings.load(Store(tmp_path / "file" / "home")), Tables())
    session.play(Turn(1000))
    assert (session.game.totals, "cannot be saved" in session.unsaved) == ([1000], True)


def test_the_last_game_is_resumed_unless_other_players_are_named(home):
    settings = Settings(Store(home))
    settings.store.save(GAME, None)
    assert first_game(Launch(), settings)[0] == first_game(Launch(players=("A, B", "=1+1")), settings)[0] == GAME
    assert first_game(Launch(players=("C",)), settings) == (Game.start(["C"]), None)


def test_careers(home):
    store = Store(home)
    store.save(Game.start("AB").play(Turn(0), Turn(1000), Turn(10_000), Turn(0)), None)
    store.save(Game.start("a").play(Turn(2000), Turn(0)), None)
    first, _ = careers(record for listing in store.listings() for record in listing.records)
    assert (first.games, first.wins, first.best_turn, first.average_turn, first.bust_rate) == (1, 1, 10_000, 3000, 0.5)
