from app.play.launch import Launch, first_game
from app.play.session import Session
from app.storage.settings import Settings
from app.storage.store import Store
from app.storage.win_tables import Tables
from scorer import Game, Turn
from tests.storage.support import GAME, sql


def test_an_unreadable_last_game_is_named(home):
    store = Store(home)
    store.save(GAME, None)
    sql(home, "UPDATE games SET written = 'players A\nfly'")
    assert first_game(Launch(), Settings.load(store)) is None
    assert "Line 2" in store.notices[0]


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    session = Session(Game.start(["A"]), None, Settings.load(Store(tmp_path / "file" / "home")), Tables())
    session.play(Turn(1000))
    assert (session.game.totals, "cannot be saved" in session.unsaved) == ([1000], True)


def test_the_last_game_is_resumed_unless_other_players_are_named(home):
    settings = Settings(Store(home))
    settings.store.save(GAME, None)
    assert first_game(Launch(), settings)[0] == first_game(Launch(players=("Å, B", "=1+1")), settings)[0] == GAME
    assert first_game(Launch(players=("C",)), settings) == (Game.start(["C"]), None)
